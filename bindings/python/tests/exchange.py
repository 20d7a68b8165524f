"""`exchange FILE STEPS SNAPSHOT` opens a scene file or a snapshot, takes steps, saves, and prints the state hash."""

import sys
from pathlib import Path

import stun2d

if __name__ == "__main__":
    file, steps, snapshot = sys.argv[1:]
    world = stun2d.World.open(file) if file.endswith(".json") else stun2d.World.load(Path(file).read_bytes())
    for _ in range(int(steps)):
        world.step()
    Path(snapshot).write_bytes(world.save())
    print(f"{world.state_hash:016x}")
