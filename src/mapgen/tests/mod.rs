mod generators;
mod regions;
