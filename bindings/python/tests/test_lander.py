"""The example."""

import copy

import gymnasium
import lander
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pytest import approx


@pytest.fixture
def env(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with gymnasium.make("Stun2dLander-v0", render_mode="rgb_array") as env:
        yield env


@pytest.mark.filterwarnings("error")
def test_it_keeps_the_rules_of_gymnasium(env):
    check_env(env.unwrapped)
    assert env.unwrapped.render().shape == (448, 640, 3)


@pytest.mark.parametrize("seed", range(3))
def test_the_controller_lands_upright_on_the_pad(env, seed):
    outcome, _ = lander.fly(env, seed)
    hull = env.unwrapped.hull
    assert (outcome, hull.angle, hull.velocity) == ("landed", approx(0, abs=0.05), (0, 0))
    assert abs(hull.position.x) < lander.PAD_HALF_WIDTH


def test_with_no_engine_it_crashes(env):
    env.reset(seed=0)
    info = {}
    while not info:
        *_, info = env.step(np.zeros(2, np.float32))
    assert info == {"outcome": "crashed"}


def test_a_copy_of_the_environment_flies_the_same(env):
    observation, _ = env.reset(seed=1)
    twin, action = copy.deepcopy(env), lander.controller(observation)
    assert twin.step(action)[0].tolist() == env.step(action)[0].tolist()
