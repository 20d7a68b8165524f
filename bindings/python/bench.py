"""Times stun2d beside pymunk on a pyramid of boxes, reading every pose in each step.

Both get the same boxes, gravity, friction and time step, with sleep off, on one thread. Each keeps its own default
solver unless an option says otherwise. The engines take turns, so that both meet the same load on the machine.
pymunk's poses are read in two ways, and the faster counts. It needs `pymunk`, and a release build of stun2d.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Callable

import numpy as np
import pymunk
import pymunk.batch
from numpy.typing import ArrayLike

import stun2d

DT = 1 / 60
GRAVITY = (0, -10)
FRICTION = 0.6
GROUND_SIZE = (400, 2)
STEPS_IN_A_TURN = 20
# A pyramid stands if no box has moved sideways by half its width, and it has kept nine tenths of its height.
MOST_DRIFT, LEAST_HEIGHT = 0.5, 0.9


class Stun2d:
    """The pyramid in stun2d."""

    def __init__(self, places: np.ndarray) -> None:
        """Puts a box of 1 m and 1 kg at each place."""
        world = stun2d.World(gravity=GRAVITY, sleep=False)
        world.dt = DT
        world.add_body(type="static", position=(0, -1), shapes=[stun2d.box(*GROUND_SIZE, friction=FRICTION)])
        shapes = [stun2d.box(1, 1, friction=FRICTION)]
        boxes = world.select([world.add_body(position=place, shapes=shapes) for place in places])
        poses = boxes.poses()
        self.step = world.step
        self.readers: dict[str, Callable[[], ArrayLike]] = {"array": lambda: boxes.poses(poses)}


class Pymunk:
    """The pyramid in pymunk."""

    def __init__(self, places: np.ndarray, iterations: int | None) -> None:
        """Puts a box of 1 m and 1 kg at each place."""
        self.space = pymunk.Space()
        self.space.gravity = GRAVITY
        self.space.iterations = iterations or self.space.iterations
        self.space.static_body.position = (0, -1)
        self.boxes = [pymunk.Body(1, pymunk.moment_for_box(1, (1, 1))) for _ in places]
        for box, place in zip(self.boxes, places.tolist(), strict=True):
            box.position = place
        shapes = [pymunk.Poly.create_box(box, (1, 1)) for box in self.boxes]
        shapes.append(pymunk.Poly.create_box(self.space.static_body, GROUND_SIZE))
        for shape in shapes:
            shape.friction = FRICTION**0.5  # It multiplies the values of the two shapes.
        self.space.add(*self.boxes, *shapes)
        self.buffer = pymunk.batch.Buffer()
        self.readers: dict[str, Callable[[], ArrayLike]] = {"loop": self.read_each, "batch": self.read_batch}

    def step(self) -> None:
        """Takes a step."""
        self.space.step(DT)

    def read_each(self) -> ArrayLike:
        """Reads the poses body by body."""
        return [(*box.position, box.angle) for box in self.boxes]

    def read_batch(self) -> ArrayLike:
        """Reads the poses in one call."""
        self.buffer.clear()
        fields = pymunk.batch.BodyFields.POSITION | pymunk.batch.BodyFields.ANGLE
        pymunk.batch.get_space_bodies(self.space, fields, self.buffer)
        return np.frombuffer(self.buffer.float_buf()).reshape(-1, 3)


def pyramid(rows: int) -> np.ndarray:
    """The middle of each box, from the bottom row up."""
    return np.array([(column - (rows - row - 1) / 2, row + 0.5) for row in range(rows) for column in range(rows - row)])


def milliseconds(work: Callable[[], object]) -> float:
    """How long one call takes."""
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def take_turn(engine: Stun2d | Pymunk, times: dict[str, list[float]]) -> None:
    """Steps and reads a few times, and notes the time of each. The reader that comes last finds the warmest cache."""
    for _ in range(STEPS_IN_A_TURN):
        for name, work in {"step": engine.step, **engine.readers}.items():
            times.setdefault(name, []).append(milliseconds(work))


def report(name: str, engine: Stun2d | Pymunk, times: dict[str, list[float]], places: np.ndarray) -> tuple[float, bool]:
    """Prints an engine's line, and gives the time of its frame and whether its pyramid stands."""
    medians = {work: statistics.median(samples) for work, samples in times.items()}
    frame = medians["step"] + min(medians[reader] for reader in engine.readers)
    poses = np.array(next(iter(engine.readers.values()))())
    drift, height = np.abs(poses[:, 0] - places[:, 0]).max(), poses[-1, 1] / places[-1, 1]
    stands = bool(drift < MOST_DRIFT and height > LEAST_HEIGHT)
    parts = ", ".join(f"{work} {median:.3f}" for work, median in medians.items())
    print(f"{name}: {frame:.3f} ms a frame ({parts})")
    print(
        f"  it {'stands' if stands else 'HAS FALLEN'}: {height:.1%} of its height, no box {drift:.3f} m or more aside"
    )
    return frame, stands


def main() -> None:
    """Runs the benchmark, and fails if a pyramid falls."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=60, help="the height of the pyramid; 60 makes 1,830 boxes")
    parser.add_argument("--turns", type=int, default=25, help=f"how many turns of {STEPS_IN_A_TURN} steps each gets")
    parser.add_argument("--iterations", type=int, help="those of pymunk's solver, in place of its default")
    options = parser.parse_args()

    places = pyramid(options.rows)
    engines: dict[str, Stun2d | Pymunk] = {
        f"stun2d {stun2d.__version__}": Stun2d(places),
        f"pymunk {pymunk.version}": Pymunk(places, options.iterations),
    }
    times: dict[str, dict[str, list[float]]] = {name: {} for name in engines}
    for _ in range(options.turns):
        for name, engine in engines.items():
            take_turn(engine, times[name])

    print(f"{len(places):,} boxes, medians of {options.turns * STEPS_IN_A_TURN} steps")
    (ours, ours_stands), (theirs, theirs_stands) = (
        report(name, engines[name], times[name], places) for name in engines
    )
    print(f"stun2d is {theirs / ours:.1f} times as fast")
    if not (ours_stands and theirs_stands):
        sys.exit("a pyramid has fallen, so the engines did not do the same work")


if __name__ == "__main__":
    main()
