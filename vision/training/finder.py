"""Teaches the finder where dice are, and keeps its mistakes for the face networks."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from vision.reader.inputs import (
    FINDER_DIE,
    FINDER_STRIDE,
    HEAT,
    LOG_SIZE,
    SHIFT_X,
    finder_input,
)
from vision.training.bank import SceneBank, pick, turned
from vision.training.networks import Finder
from vision.training.scenes import PLAIN, SCENE_PIXELS, SIZE, TIPPED, X, Y

_PIXELS = 112
_CELLS = _PIXELS // FINDER_STRIDE
_FALSE_FINDS_IN_A_SCENE = 3
_COST_OF_A_MISS = 1.5  # a later look can reject a false find, but cannot make up for a miss


def _cell_middles(device: torch.device) -> Tensor:
    """Each cell's x and y, in cells from the middle of the picture."""
    ticks = torch.arange(_CELLS, device=device) + 0.5 - _CELLS / 2
    return torch.stack(torch.meshgrid(ticks, ticks, indexing="xy"), -1).reshape(-1, 2)


def _loss(output: Tensor, dice: Tensor, places: Tensor, sizes: Tensor) -> tuple[Tensor, ...]:
    """The loss in heat, place and size; each scene's worst error; and the cells far from any die.

    `places` are in cells and `sizes` in pixels. Axes are scene, die and cell.
    """
    shifts = places[:, :, None] - _cell_middles(output.device)
    apart = (shifts * shifts).sum(-1) * (FINDER_STRIDE / sizes[..., None]) ** 2
    exists = ((sizes > 6) & (sizes < 52))[..., None]
    in_view = places.abs().amax(-1) < _CELLS / 2
    wanted = ((dice[..., PLAIN] > 0) & (sizes > 9) & (sizes < 36) & in_view)[..., None]
    bells = ((apart.amin(-1, keepdim=True) - apart) / (2 * 0.17**2)).exp() * wanted
    heat, owner = bells.max(1)
    centre = heat >= 1
    # Finding a faint die, or the second face of a tipped one, is neither asked for nor wrong.
    other_face = (dice[..., TIPPED, None] > 0) & (apart > 0.2) & (apart < 0.8)
    excused = (exists & ((~wanted & (apart < 0.3)) | other_face)).any(1) & ~centre
    logit = output[:, HEAT]
    missed = -functional.logsigmoid(logit) * (1 - logit.sigmoid()) ** 2
    imagined = -functional.logsigmoid(-logit) * logit.sigmoid() ** 2 * (1 - heat) ** 4
    errors = torch.where(centre, missed * _COST_OF_A_MISS, imagined) * ~excused
    focal = errors.sum() / centre.sum().clamp(min=1)
    shift = shifts.gather(1, owner[:, None, :, None].expand(-1, 1, -1, 2))[:, 0]
    error = (output[:, SHIFT_X:LOG_SIZE].transpose(1, 2) - shift).abs().sum(-1) * 0.4
    error = error + (output[:, LOG_SIZE] - (sizes.gather(1, owner) / FINDER_DIE).log()).abs() * 2
    near = heat * (heat > 0.3)
    empty = ~(exists & (apart < 0.25)).any(1)
    return focal + (error * near).sum() / near.sum().clamp(min=1), errors.detach().amax(1), empty


def finder_loss(network: Finder, bank: SceneBank, count: int) -> Tensor:
    scenes, turns = pick(bank.scene_difficulty, count), bank.turns(count)
    zooms = bank.uniform(math.log(1.35), math.log(2.7), count).exp()
    slack = (SCENE_PIXELS - _PIXELS * zooms).abs()[:, None] / 2 + 8
    centres = SCENE_PIXELS / 2 + bank.uniform(-1, 1, count, 2) * slack
    pictures, _ = bank.view(scenes, centres, _PIXELS * zooms, turns, 2 * _PIXELS)
    output = network(finder_input(functional.avg_pool2d(pictures, 2)))
    dice, cell_pixels = bank.truth[scenes], (zooms * FINDER_STRIDE)[:, None, None]
    places = turned(turns[:, None], dice[..., X : Y + 1] - centres[:, None]) / cell_pixels
    sizes = (dice[..., SIZE] / zooms[:, None]).clamp(min=1)
    loss, worst, empty = _loss(output.flatten(2), dice, places, sizes)
    bank.scene_difficulty[scenes] = ((bank.scene_difficulty[scenes] + worst) / 2).clamp(0.4, 1.5)

    planes = output.detach()
    heat = planes[:, HEAT : HEAT + 1].sigmoid()
    peaks = (heat * (heat == functional.max_pool2d(heat, 3, 1, 1))).flatten(1) * empty
    heats, cells = peaks.topk(_FALSE_FINDS_IN_A_SCENE)
    found = planes.flatten(2).transpose(1, 2).gather(1, cells[..., None].expand(-1, -1, 4))
    offsets = (_cell_middles(bank.device)[cells] + found[..., SHIFT_X:LOG_SIZE]) * cell_pixels
    spots = turned(turns.transpose(1, 2)[:, None], offsets) + centres[:, None]
    widths = found[..., LOG_SIZE].clamp(-1, 1).exp() * FINDER_DIE * zooms[:, None]
    columns = scenes[:, None].expand_as(cells).float(), *spots.unbind(-1), widths, heats + 0.01
    slots = torch.randint(len(bank.false_finds), (cells.numel(),), device=bank.device)
    bank.false_finds[slots] = torch.stack(columns, -1).flatten(0, 1)
    return loss
