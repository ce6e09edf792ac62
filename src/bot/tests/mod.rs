mod decisions;
mod whole_games;
