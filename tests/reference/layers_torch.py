"""Writes values/{windows,layers,optimisers}_torch.json: PyTorch's answers, in double."""

import torch
import torch.nn.functional as F
from layer_values import window_cases, write

torch.set_default_dtype(torch.float64)
torch.manual_seed(1)


def channels_first(x):
    return x.permute(0, 3, 1, 2)


def channels_last(x):
    return x.detach().permute(0, 2, 3, 1)


def draw(*shape):
    return (3 * torch.randn(shape)).round(decimals=2)


def windows():
    for kernel, stride, case in window_cases():
        x, weight, bias, kernels = (torch.tensor(tensor) for tensor in case.values())
        x = channels_first(x).requires_grad_()
        case["stride"] = stride
        for name, pad in {"symmetric": [(k - 1) // 2 for k in kernel], "none": [0, 0]}.items():
            conv = F.conv2d(x, channels_first(weight), bias, stride, pad)
            depthwise = F.conv2d(x, kernels[:, None], None, stride, pad, groups=2)
            pool = F.max_pool2d(x, kernel, stride, pad)
            case[f"conv_{name}"] = channels_last(conv)
            case[f"depthwise_{name}"] = channels_last(depthwise)
            case[f"pool_{name}"] = channels_last(pool)
            case[f"winners_{name}"] = channels_last(torch.autograd.grad(pool.sum(), x)[0])
        yield case


def layers():
    x, weight, bias, gamma, beta = draw(2, 3, 2, 4), draw(3, 4), draw(3), draw(4), draw(4)
    x[0, 0, 0] = torch.tensor([0, 6, 7.5, -40])
    logits, target, labels = 10 * draw(3, 5), draw(3, 5), torch.tensor([4, 0, 2])
    mean, variance = torch.zeros(4), torch.ones(4)

    def norm(training):
        return channels_last(F.batch_norm(channels_first(x), mean, variance, gamma, beta, training))

    inputs = {"x": x, "weight": weight, "bias": bias, "gamma": gamma, "beta": beta}
    yield inputs | {
        "sigmoid": x.sigmoid(),
        "tanh": x.tanh(),
        "relu": x.relu(),
        "relu6": F.relu6(x),
        "softmax": x.softmax(-1),
        "flatten": x.flatten(1),
        "average": F.adaptive_avg_pool2d(channels_first(x), 1).flatten(1),
        "dense": F.linear(x, weight, bias),
        "pointwise": channels_last(F.conv2d(channels_first(x), weight[..., None, None])),
        "norm_in_training": norm(True),
        "norm_in_use": norm(False),
        "running_mean": mean,
        "running_variance": variance,
        "logits": logits,
        "target": target,
        "squared_error": F.mse_loss(logits, target),
        "cross_entropy": F.cross_entropy(logits, labels),
        "smoothed_cross_entropy": F.cross_entropy(logits, labels, label_smoothing=0.1),
    }


def optimisers():
    start, gradients = draw(5), draw(8, 5) * torch.tensor([1, 1, 1e-4, 1e-8, 0])
    optim, schedules = torch.optim, torch.optim.lr_scheduler

    def descend(rule, **options):
        w = start.clone()
        optimiser = rule([w], lr=0.1, **options)
        for step, gradient in enumerate(gradients):
            optimiser.param_groups[0]["lr"] = 0.1 / (1 + step)
            w.grad = gradient.clone()
            optimiser.step()
        return w

    def shares(schedule, **options):
        optimiser = optim.SGD([start.clone()], lr=1)
        scheduler = schedule(optimiser, **options)
        rates = []
        for _ in range(15):
            rates.append(scheduler.get_last_lr()[0])
            optimiser.step()
            scheduler.step()
        return rates

    clipped = start.clone()
    clipped.grad = gradients[0].clone()
    yield {
        "start": start,
        "gradients": gradients,
        "sgd": descend(optim.SGD),
        "sgd_tuned": descend(optim.SGD, momentum=0.9, weight_decay=0.01),
        "adam": descend(optim.Adam),
        "adam_tuned": descend(optim.Adam, betas=(0.8, 0.95), eps=1e-4, weight_decay=0.01),
        "adamw": descend(optim.AdamW, weight_decay=0.05),
        "rms_prop": descend(optim.RMSprop),
        "rms_prop_tuned": descend(
            optim.RMSprop, alpha=0.9, eps=1e-3, momentum=0.5, weight_decay=0.01
        ),
        "step_decay": shares(schedules.StepLR, step_size=4, gamma=0.5),
        "cosine": shares(schedules.CosineAnnealingLR, T_max=15),
        "warm_up": shares(schedules.LinearLR, start_factor=1 / 5, total_iters=4),
        "one_cycle": shares(schedules.OneCycleLR, max_lr=1, total_steps=15),
        "norm": torch.nn.utils.clip_grad_norm_([clipped], 0.5),
        "clipped": clipped.grad,
    }


write("windows_torch", windows())
write("layers_torch", layers())
write("optimisers_torch", optimisers())
