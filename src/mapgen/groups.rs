//! Tracks which rooms are already connected, for building a spanning tree of corridors.

/// A partition of rooms, known by their indexes, into connected groups.
pub struct RoomGroups {
    group_of_room: Vec<usize>,
}

impl RoomGroups {
    /// Starts with each room in a group of its own.
    pub fn new(room_count: usize) -> Self {
        Self {
            group_of_room: (0..room_count).collect(),
        }
    }

    pub fn are_connected(&self, a: usize, b: usize) -> bool {
        self.group_of_room[a] == self.group_of_room[b]
    }

    /// Merges the groups of two rooms.
    pub fn connect(&mut self, a: usize, b: usize) {
        let kept = self.group_of_room[a];
        let merged = self.group_of_room[b];
        for group in &mut self.group_of_room {
            if *group == merged {
                *group = kept;
            }
        }
    }
}
