"""A lander as a Gymnasium environment, with a controller that lands it.

    python lander.py            lands five times, and prints how each flight went
    python lander.py --watch    shows the flights in a window

It needs `gymnasium` and `pygame-ce`.
"""

import argparse
import math
from typing import Any

import gymnasium
import numpy as np
import pygame
from numpy.typing import NDArray

import stun2d
import stun2d.pygame

Array = NDArray[np.float32]

GRAVITY = 1.62  # m/s², as on the Moon
STEPS_PER_SECOND = 30
HALF_WIDTH, HEIGHT = 20.0, 26.0  # m, of the space that the lander must stay in
PAD_HALF_WIDTH = 3.0  # m; the pad is level, and its middle is the origin
ENGINE = 4.0  # m/s² at full throttle
THRUSTERS = 3.0  # rad/s² at full command
HARDEST_LANDING = 2.0  # m/s
RADAR_RANGE = 30.0  # m
RADAR = RADAR_RANGE * np.array([(math.sin(angle), -math.cos(angle)) for angle in np.linspace(-0.8, 0.8, 5)])
GROUND, CRAFT = 1, 2  # categories
PICTURE_SIZE = (640, 448)  # pixels


class Lander(gymnasium.Env[Array, Array]):
    """Set a craft down on its pad, between hills.

    An action is the throttle and the turning thrusters, each from -1 to 1. An observation is the craft's x, y and
    angle, the rates of those three, five distances to the ground as shares of the radar's range, and whether each leg
    touches. The reward is the progress toward rest on the pad, less fuel, with 100 for a landing and -100 for a loss.
    """

    metadata = {"render_modes": ["rgb_array", "human"], "render_fps": STEPS_PER_SECOND}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None) -> None:
        """Call `reset` before the first step."""
        self.render_mode = render_mode
        self.action_space = gymnasium.spaces.Box(-1, 1, (2,))
        most = np.array([2 * HALF_WIDTH, 2 * HEIGHT, 4, 50, 50, 50], np.float32)
        self.sensor_range = np.append(-most, np.zeros(7, np.float32)), np.append(most, np.ones(7, np.float32))
        self.observation_space = gymnasium.spaces.Box(*self.sensor_range)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, dict[str, Any]]:
        """Makes new hills, and starts the craft high above them, adrift."""
        super().reset(seed=seed)
        random = self.np_random
        self.world = stun2d.World(gravity=(0, -GRAVITY))
        self.world.dt = 1 / STEPS_PER_SECOND

        x = np.linspace(-HALF_WIDTH, HALF_WIDTH, 21)
        y = random.uniform(0, 0.3, len(x)) * np.maximum(np.abs(x) - PAD_HALF_WIDTH - 1, 0)
        hills = stun2d.polygon([*zip(x, y, strict=True), (HALF_WIDTH, -2), (-HALF_WIDTH, -2)], category=GROUND)
        self.world.add_body(type="static", shapes=[hills])

        self._add_craft(stun2d.Vec2(random.uniform(-8, 8), 18), velocity=random.uniform(-1, 1, 2))
        self.throttle = 0.0
        observation = self._observe()
        self.merit = _merit(observation)
        return observation, {}

    def step(self, action: Array) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        """Fires the engines for one step. At the end, `info["outcome"]` says how the flight went."""
        throttle, turn = np.clip(action, -1, 1).tolist()
        self.throttle = max(throttle, 0)
        if self.throttle or turn:
            self.hull.apply_force(self.hull.world_vector((0, self.throttle * ENGINE * self.mass)))
            self.hull.apply_torque(turn * THRUSTERS * self.hull.inertia)
        self.world.step()

        observation, outcome = self._observe(), self._outcome()
        before, self.merit = self.merit, _merit(observation)
        reward = self.merit - before - 0.03 * self.throttle
        if self.render_mode == "human":
            self._show()
        if outcome is None:
            return observation, reward, False, False, {}
        return observation, reward + (100 if outcome == "landed" else -100), True, False, {"outcome": outcome}

    def render(self) -> Any:
        """With the mode `rgb_array`, the picture as rows of pixels."""
        return pygame.surfarray.array3d(self._picture()).swapaxes(0, 1) if self.render_mode == "rgb_array" else None

    def close(self) -> None:
        """Closes the window, if there is one."""
        pygame.display.quit()

    def _add_craft(self, position: stun2d.Vec2, velocity: stun2d.Point) -> None:
        part: stun2d.definitions.ShapeOptions = {"density": 100, "category": CRAFT, "mask": GROUND, "events": True}
        cabin = stun2d.polygon([(-1, -0.5), (1, -0.5), (1, 0.3), (0.5, 0.9), (-0.5, 0.9), (-1, 0.3)], **part)
        self.hull = self.world.add_body(position=position, velocity=velocity, shapes=[cabin])
        self.legs = []
        for side in (-1, 1):
            hip, strut = position + stun2d.Vec2(0.9 * side, -0.4), (0.6 * side, -0.9)
            leg = self.world.add_body(
                position=hip, velocity=velocity, shapes=[stun2d.capsule((0, 0), strut, 0.1, **part)]
            )
            spring: stun2d.definitions.Spring = {"hertz": 5, "damping": 1}
            self.world.add_joint(type="prismatic", a=self.hull, b=leg, axis=strut, limit=(-0.3, 0), spring=spring)
            self.legs.append(leg)
        self.mass = sum(body.mass for body in (self.hull, *self.legs))

    def _observe(self) -> Array:
        hull = self.hull
        position = hull.position
        radar = self.world.cast_rays(position, RADAR + position, mask=GROUND)["fraction"]
        touches = [bool(leg.contacts) for leg in self.legs]
        readings = np.array(
            [*position, hull.angle, *hull.velocity, hull.angular_velocity, *radar, *touches], np.float32
        )
        return readings.clip(*self.sensor_range)

    def _outcome(self) -> str | None:
        for event in self.world.events:
            match event:
                case stun2d.ContactBegin(a, b) if self.hull in (a.body, b.body):
                    return "crashed"
                case stun2d.Hit(speed=speed) if speed > HARDEST_LANDING:
                    return "crashed"
        x, y = self.hull.position
        if abs(x) > HALF_WIDTH or y > HEIGHT:
            return "flew away"
        if not self.hull.awake:
            return "landed" if abs(x) < PAD_HALF_WIDTH else "missed the pad"
        return None

    def _picture(self) -> pygame.Surface:
        surface = pygame.Surface(PICTURE_SIZE)
        camera = stun2d.pygame.Camera(center=(0, HEIGHT / 2 - 1), scale=PICTURE_SIZE[0] / (2 * HALF_WIDTH))
        stun2d.pygame.draw(surface, self.world, camera)
        pad = [camera.to_screen(surface, (x, -0.1)) for x in (-PAD_HALF_WIDTH, PAD_HALF_WIDTH)]
        pygame.draw.lines(surface, "gold", False, pad, width=3)
        if self.throttle:
            flame = [(-0.3, -0.6), (0.3, -0.6), (0, -0.6 - 2.5 * self.throttle)]
            pygame.draw.polygon(surface, "orange", [camera.to_screen(surface, self.hull.world_point(p)) for p in flame])
        return surface

    def _show(self) -> None:
        window = pygame.display.get_surface() or pygame.display.set_mode(PICTURE_SIZE)
        window.blit(self._picture(), (0, 0))
        pygame.event.pump()
        pygame.display.flip()
        pygame.time.wait(1000 // STEPS_PER_SECOND)


def _merit(observation: Array) -> float:
    """It is 0 for a craft that is upright and at rest at the pad, and less anywhere else."""
    x, y, angle, speed_x, speed_y = observation[:5].tolist()
    return -3 * math.hypot(x, y) - 5 * math.hypot(speed_x, speed_y) - 20 * math.fabs(angle)


def controller(observation: Array) -> Array:
    """Leans toward the pad, sinks ever more slowly as it comes near, and stops the engines when a leg touches."""
    x, y, angle, speed_x, speed_y, spin = observation[:6].tolist()
    if observation[-2:].any():
        return np.zeros(2, np.float32)
    lean = np.clip(0.2 * x + 0.65 * speed_x, -0.5, 0.5)
    sinking = np.clip(0.3 + 0.4 * (y - 1.5 * abs(x) - 1), 0, 2.5)
    lift = GRAVITY + 2 * (-sinking - speed_y)
    return np.array([lift / (ENGINE * math.cos(angle)), 3 * (lean - angle) - 1.8 * spin], np.float32).clip(-1, 1)


gymnasium.register("Stun2dLander-v0", lambda **options: Lander(**options), max_episode_steps=40 * STEPS_PER_SECOND)


def fly(env: gymnasium.Env[Array, Array], seed: int) -> tuple[str, float]:
    """Lets the controller fly once, and gives the outcome and the sum of the rewards."""
    observation, _ = env.reset(seed=seed)
    score = 0.0
    while True:
        observation, reward, has_ended, is_late, info = env.step(controller(observation))
        score += float(reward)
        if has_ended or is_late:
            return info.get("outcome", "ran out of time"), score


def main() -> None:
    """Flies a few times."""
    parser = argparse.ArgumentParser(description="Lands a craft with a simple controller.")
    parser.add_argument("--watch", action="store_true", help="show the flights in a window")
    parser.add_argument("--flights", type=int, default=5, help="how many times to fly")
    options = parser.parse_args()
    with gymnasium.make("Stun2dLander-v0", render_mode="human" if options.watch else None) as env:
        for seed in range(options.flights):
            outcome, score = fly(env, seed)
            print(f"Flight {seed}: {outcome}, with a score of {score:.0f}.")


if __name__ == "__main__":
    main()
