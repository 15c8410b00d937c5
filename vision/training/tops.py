"""Teaches the tops network to tell a low camera from an overhead one, and to read from there."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from vision.reader.inputs import (
    ELEVATION,
    IS_DIE,
    IS_LOW,
    PLACE,
    ROLL,
    TOPS_DICE,
    TOPS_PIXELS,
    face_input,
)
from vision.training.bank import SceneBank, pick
from vision.training.faces import verdict_losses
from vision.training.finder import finder_loss
from vision.training.networks import FaceNetwork, Finder
from vision.training.scenes import (
    BROADEST_X,
    BROADEST_Y,
    LEAN_X,
    LOW_ELEVATION,
    MOST_DICE,
    SIZE,
    SPIN,
    TIPPED,
    X,
    Y,
)

# Shares of a batch. A low die is seen where the finder marks it, and then about its top.
_MARKED, _OVERHEAD, _CENTRED = 0.3, 0.18, 0.35
# In radians. A wide lens tips the dice at the sides of its picture, and a phone is held askew.
_USUAL_ROLL, _WIDE_ROLL, _SHARE_OF_WIDE_ROLLS = 0.1, 0.26, 0.25
_SQUARED_UP = 0.4  # the share of overhead dice turned square, when they most resemble low ones
_SCENES_AT_ONCE = 8  # more would not fit a processor's cache


def borrow_layers(tops: FaceNetwork, small: FaceNetwork) -> None:
    """The small face network's convolutions already know pips, which saves hours on a CPU."""
    own = tops.state_dict()
    borrowed = {
        name: weights
        for name, weights in small.state_dict().items()
        if name.startswith(("marks", "verdict.0", "verdict.1", "verdict.2"))
    }
    tops.load_state_dict(own | borrowed)


def _middles(dice: Tensor) -> Tensor:
    return dice[..., X : Y + 1] - dice[..., LEAN_X:] * dice[..., SIZE, None] / 2


def _is_clear(bank: SceneBank, places: Tensor) -> Tensor:
    """For rows of scene, x, y and size: whether no true die could be meant."""
    dice = bank.truth[places[:, 0].long()]
    sizes = dice[..., SIZE]
    close = (_middles(dice) - places[:, None, 1:3]).norm(dim=-1) < 0.85 * sizes
    alike = (sizes.clamp(min=1) / places[:, 3:4]).log().abs() < 0.65
    clear: Tensor = ~(close & alike).any(1)
    return clear


def collect_false_finds(finder: Finder, bank: SceneBank) -> None:
    finder.eval()
    with torch.no_grad():
        for _ in range(bank.added // _SCENES_AT_ONCE // 3):
            finder_loss(finder, bank, _SCENES_AT_ONCE)
    bank.false_finds[:, 4] *= _is_clear(bank, bank.false_finds)


def _beside_dice(bank: SceneBank, tries: int) -> Tensor:
    """Scene, x, y and size of some pips, shadows, reflections and gaps."""
    slots = pick(bank.difficulty, tries)
    dice = bank.truth.flatten(0, 1)[slots]
    sizes = dice[:, SIZE, None]
    centres = dice[:, BROADEST_X : BROADEST_Y + 1] + bank.normal(0.7, tries, 2) * sizes
    widths = (sizes * (bank.normal(0.55, tries, 1) - 0.2).exp()).clamp(min=8)
    beside = torch.cat([(slots // MOST_DICE)[:, None], centres, widths], 1)
    return beside[_is_clear(bank, beside)]


def _is_hidden(bank: SceneBank, slots: Tensor, places: Tensor) -> Tensor:
    """Whether a nearer die stands in front of this place on each die."""
    dice = bank.truth[slots // MOST_DICE]
    is_nearer = torch.arange(MOST_DICE, device=bank.device) > (slots % MOST_DICE)[:, None]
    covers = (_middles(dice) - places[:, None]).norm(dim=-1) < 0.62 * dice[..., SIZE]
    hidden: Tensor = (is_nearer & covers).any(1)
    return hidden


def _turns(bank: SceneBank, angles: Tensor) -> Tensor:
    """By these angles, mirrored or not, and a little askew, as a near camera sees a die."""
    count, cos, sin = len(angles), angles.cos(), angles.sin()
    mirror = (bank.uniform(0, 1, count) < 0.5) * 2.0 - 1
    turns = torch.stack([cos * mirror, -sin, sin * mirror, cos], 1).reshape(count, 2, 2)
    return turns + bank.normal(0.025, count, 2, 2)


def _pose_losses(
    output: Tensor, dice: Tensor, centres: Tensor, sizes: Tensor, turns: Tensor
) -> Tensor:
    into_crop = turns.inverse()
    shifts = (into_crop @ (dice[:, X : Y + 1] - centres)[..., None])[..., 0] / sizes[:, None]
    place = torch.cat([shifts, (dice[:, SIZE] / sizes).log()[:, None]], 1)
    roll = torch.atan2(-into_crop[:, 0, 1], into_crop[:, 1, 1])
    angles = (output[:, ELEVATION] - dice[:, LOW_ELEVATION]).abs() * 2
    angles = angles + (output[:, ROLL] - roll).abs()
    return (output[:, PLACE] - place).abs().sum(1) * 4 + angles * 2.5 * (1 - 0.8 * dice[:, TIPPED])


def tops_loss(network: FaceNetwork, bank: SceneBank, count: int) -> Tensor:
    overhead, marked, centred = (round(count * share) for share in (_OVERHEAD, _MARKED, _CENTRED))
    first_looks, all_dice = overhead + marked, overhead + marked + centred
    is_low = bank.truth[..., LOW_ELEVATION] > 0
    slots = torch.cat(
        [
            pick(bank.difficulty * ~is_low, overhead),
            pick(bank.difficulty * is_low, marked + centred),
        ]
    )
    dice, beside = bank.truth.flatten(0, 1)[slots], _beside_dice(bank, count - all_dice - 2)
    finds = pick(bank.false_finds[:, 4], count - all_dice - len(beside))
    others = torch.cat([beside, bank.false_finds[finds, :4]])

    # The finder marks the broadest face, or sometimes another part of the die.
    widths, tops = dice[:, SIZE, None], dice[:, X : Y + 1]
    anywhere = _middles(dice) + bank.normal(0.27, all_dice, 2).clamp(-0.45, 0.45) * widths
    luck = bank.uniform(0, 1, all_dice, 1)
    marks = torch.where(luck < 0.6, dice[:, BROADEST_X : BROADEST_Y + 1], anywhere)
    marks = torch.where((luck > 0.88) | _is_hidden(bank, slots, marks)[:, None], tops, marks)
    centres = torch.cat([marks[:first_looks], tops[first_looks:]])
    centres = centres + bank.normal(0.05, all_dice, 2) * widths
    errors = torch.cat([bank.normal(0.16, first_looks) - 0.05, bank.normal(0.07, centred)])
    sizes = widths[:, 0] * errors.exp()

    is_wide = bank.uniform(0, 1, count) < _SHARE_OF_WIDE_ROLLS
    angles = bank.normal(1, count) * torch.where(is_wide, _WIDE_ROLL, _USUAL_ROLL)
    square = dice[:overhead, SPIN] + angles[:overhead] / 2
    square = square + bank.uniform(0, 4, overhead).floor() * (math.pi / 2)
    is_square = bank.uniform(0, 1, overhead) < _SQUARED_UP
    angles[:overhead] = torch.where(is_square, square, bank.uniform(0, math.tau, overhead))
    turns = _turns(bank, angles)
    views = (
        torch.cat([slots // MOST_DICE, others[:, 0].long()]),
        torch.cat([centres, others[:, 1:3]]),
        torch.cat([sizes, others[:, 3]]) * TOPS_DICE,
        turns,
    )
    parts = zip(*(torch.split(each, _SCENES_AT_ONCE) for each in views), strict=True)
    crops = torch.cat([bank.view(a, b, c, d, TOPS_PIXELS)[0] for a, b, c, d in parts])
    output = network(face_input(crops).contiguous(memory_format=torch.channels_last))

    low = slice(overhead, all_dice)
    height, imagined = output[:first_looks, IS_LOW], functional.softplus(output[all_dice:, IS_DIE])
    bank.false_finds[finds, 4] = imagined[len(beside) :].detach().clamp(0.02, 0.8)
    losses = (
        verdict_losses(output[low], dice[low]).sum() * 0.7
        + _pose_losses(output[low], dice[low], centres[low], sizes[low], turns[low]).sum()
        + functional.softplus(-output[:overhead, IS_DIE]).sum()
        + imagined.sum() * 3
        # Weighted to count equally, so that IS_LOW favours neither.
        + functional.softplus(height[:overhead]).sum() * 2 * marked / overhead
        + functional.softplus(-height[overhead:]).sum() * 2
    )
    return losses / count
