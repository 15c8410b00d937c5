"""Teaches the face networks and the ink network, on crops of dice and of the finder's mistakes."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from vision.dice import Lie
from vision.reader.inputs import (
    CROP_DICE,
    EMBLEM,
    FACES,
    INK_DICE,
    INK_PIXELS,
    IS_DIE,
    IS_STACKED,
    LARGE_CROP_PIXELS,
    LEAN,
    LIES,
    LOG_LEAN_ERROR,
    PLACE,
    face_input,
)
from vision.training.bank import SceneBank, pick, turned
from vision.training.networks import FaceNetwork, InkNetwork
from vision.training.scenes import (
    CONTRAST,
    FACE,
    LEAN_X,
    LIE,
    MOST_DICE,
    SIZE,
    TIPPED,
    VISIBLE,
    X,
    Y,
)

_SHARE_OF_DICE = 0.74
_EASIEST, _HARDEST = 0.12, 0.8  # limits on how often an example is picked
_LEGIBLE = 0.7  # the contrast below which any face is as good an answer as the true one


class _Places(NamedTuple):
    scenes: Tensor
    centres: Tensor
    sizes: Tensor


def _near_dice(bank: SceneBank, slots: Tensor, sloppiness: Tensor) -> tuple[_Places, Tensor]:
    """Where the finder might put these dice, and their truth."""
    dice, count = bank.truth.flatten(0, 1)[slots], len(slots)
    shifts = (bank.normal(0.05, count, 2) * sloppiness).clamp(-0.25, 0.25)
    sizes = dice[:, SIZE] * (bank.normal(0.07, count) * sloppiness[:, 0]).clamp(-0.4, 0.4).exp()
    return _Places(slots // MOST_DICE, dice[:, X : Y + 1] + shifts * sizes[:, None], sizes), dice


def _other_places(bank: SceneBank, finds: Tensor) -> tuple[_Places, Tensor]:
    """False finds, and a few side faces, pips and gaps; and whether no true die could be meant."""
    count = len(finds)
    slots = pick(bank.difficulty > 0, count)
    beside = bank.truth.flatten(0, 1)[slots]
    found, near = bank.false_finds[finds], bank.uniform(0, 1, count) < 0.15
    scenes = torch.where(near, slots // MOST_DICE, found[:, 0].long())
    sizes = torch.where(
        near, beside[:, SIZE] * (bank.normal(0.45, count) - 0.15).exp(), found[:, 3]
    )
    sizes = (sizes * bank.normal(0.08, count).exp()).clamp(min=10)
    shifts = (
        bank.normal(1, count, 2) * torch.where(near, beside[:, SIZE] * 0.5, sizes * 0.04)[:, None]
    )
    centres = torch.where(near[:, None], beside[:, X : Y + 1], found[:, 1:3]) + shifts
    dice = bank.truth[scenes]
    reach = dice[..., SIZE] * (0.45 + 0.45 * dice[..., TIPPED])
    close = (dice[..., X : Y + 1] - centres[:, None]).norm(dim=-1) < reach
    alike = (dice[..., SIZE].clamp(min=1) / sizes[:, None]).log().abs() < 0.55
    return _Places(scenes, centres, sizes), ~(close & alike).any(1)


def _lies_flat(dice: Tensor) -> Tensor:
    return (dice[:, LIE] == int(Lie.FLAT)) | (dice[:, LIE] == int(Lie.STACKED))


def verdict_losses(output: Tensor, dice: Tensor) -> Tensor:
    """For each die: in knowing it for one, its face, how it lies and whether it is stacked."""
    lie, flat = dice[:, LIE].long(), _lies_flat(dice)
    logs = output[:, FACES].log_softmax(1)
    true_face = logs.gather(1, dice[:, FACE, None].long())[:, 0]
    face = -torch.where(dice[:, CONTRAST] > _LEGIBLE, true_face, logs.mean(1) * 0.2)
    face = face * torch.where(flat | (lie < 0), 2.0, 0.3)
    lying = functional.cross_entropy(
        output[:, LIES], lie * ~flat, ignore_index=-1, reduction="none"
    )
    stacked = (lie == int(Lie.STACKED)) * 2.0 - 1
    stacking = functional.softplus(-stacked * output[:, IS_STACKED]) * flat
    return functional.softplus(-output[:, IS_DIE]) * 1.5 + face + lying * 0.6 + stacking * 1.5


def _pose_loss(output: Tensor, dice: Tensor, places: _Places, turns: Tensor) -> Tensor:
    shifts = turned(turns, dice[:, X : Y + 1] - places.centres) / places.sizes[:, None]
    true_place = torch.cat([shifts, (dice[:, SIZE] / places.sizes).log()[:, None]], 1)
    lean_error = (output[:, LEAN] - turned(turns, dice[:, LEAN_X:])).abs().mean(1)
    log_spread = output[:, LOG_LEAN_ERROR].clamp(-5, 2)
    surprise = lean_error.detach() * (-log_spread).exp() + log_spread + 4
    errors = (output[:, PLACE] - true_place).abs().sum(1) * 1.5 + lean_error * 4 + surprise * 0.05
    return (errors * dice[:, VISIBLE]).mean()


def _ink_loss(logits: Tensor, ink: Tensor, counted: Tensor, reach: float) -> Tensor:
    """Over the crops that are counted, within `reach` crop widths of their middles."""
    pixels = logits.shape[-1]
    ticks = ((torch.arange(pixels, device=ink.device) + 0.5) / pixels - 0.5) ** 2
    weights = (ticks + ticks[:, None] < reach**2) * counted[:, None, None, None]
    wanted = functional.interpolate(ink, pixels, mode="bilinear")
    errors = functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none")
    return (errors * weights).sum() / weights.sum().clamp(min=1)


def faces_loss(networks: Sequence[FaceNetwork], bank: SceneBank, count: int) -> Tensor:
    """The networks see the same crops. Those that go badly are picked more often."""
    split = round(count * _SHARE_OF_DICE)
    slots, finds = pick(bank.difficulty, split), pick(bank.false_finds[:, 4], count - split)
    sloppiness = bank.uniform(0.5, 1.3, split, 1) ** 3
    places, dice = _near_dice(bank, slots, sloppiness)
    others, clear = _other_places(bank, finds)
    scenes, centres, sizes = (torch.cat(pair) for pair in zip(places, others, strict=True))
    turns = bank.turns(count)
    crops, ink = bank.view(scenes, centres, sizes * CROP_DICE, turns, LARGE_CROP_PIXELS)
    legible = _lies_flat(dice) & (dice[:, CONTRAST] > _LEGIBLE)
    totals, verdicts = [], []
    for network in networks:
        sized = functional.interpolate(crops, network.pixels, mode="bilinear")
        output, seen_ink = network.with_ink(face_input(sized))
        imagined = functional.softplus(output[split:, IS_DIE]) * 1.5 * clear
        verdicts.append(torch.cat([verdict_losses(output[:split], dice), imagined]))
        totals.append(
            verdicts[-1].mean()
            + _pose_loss(output[:split], dice, places, turns[:split])
            + 3 * _ink_loss(seen_ink[:split], ink[:split], legible, 0.3)
        )
    went = torch.stack(verdicts).detach().mean(0)
    flat = bank.difficulty.view(-1)
    flat[slots] = ((flat[slots] + went[:split]) / 2).clamp(_EASIEST, _HARDEST)
    of_finds = bank.false_finds[:, 4]
    of_finds[finds] = ((of_finds[finds] + went[split:]) / 2).clamp(0.01, _HARDEST)
    return torch.stack(totals).sum()


def ink_loss(network: InkNetwork, bank: SceneBank, count: int) -> Tensor:
    truth = bank.truth.flatten(0, 1)
    legible = (bank.difficulty.flatten() > 0) & _lies_flat(truth) & (truth[:, CONTRAST] > 1)
    slots = pick(legible * torch.where(truth[:, FACE] == EMBLEM, 1.0, 0.02), count)
    places, _ = _near_dice(bank, slots, bank.uniform(0.2, 0.8, count, 1))
    crops, ink = bank.view(
        places.scenes, places.centres, places.sizes * INK_DICE, bank.turns(count), INK_PIXELS
    )
    return _ink_loss(network(face_input(crops)), ink, legible[slots], 0.47)
