"""Lesson 11."""

from random import Random

import numpy as np

import helpers

from ...translations import _
from ..markup import equals, number, paragraphs, products, steps
from ..question import Body, Lesson, choice, exact
from .cost_curves import read_cost_curve
from .shared import HALVES, named, no_learning_rate, sizes, uphill

lesson = Lesson("11_two_layer_network")


@lesson.kind("The whole network")
def network_parameters(random: Random) -> Body:
    n_x, n_h, m = sizes(random)
    size = {name: each.size for name, each in helpers.network.initialize(n_x, n_h).items()}
    count = sum(size.values())
    return exact(
        _(
            "A network has {n_x} features, {n_h} hidden units and one output unit. "
            "It trains on {m} examples. How many parameters does it have?"
        ).format(n_x=n_x, n_h=n_h, m=m),
        count,
        paragraphs(
            _("Add the sizes of `W1`, `b1`, `W2` and `b2`. The examples do not count."),
            steps(rf"{n_h} \times {n_x} + {n_h} + {n_h} + 1 = {count}"),
        ),
        (size["W1"] + size["W2"], _("You counted too few. Each layer has weights and biases.")),
        (count - size["b2"], _("You left out the output unit's bias.")),
        (count - size["b1"] + 1, _("Each hidden unit has a bias of its own.")),
    )


@lesson.kind("The loop")
def whole_step(random: Random) -> Body:
    x, w1, w2 = random.choice([2, 3, 4]), random.choice([0.5, 1, 1.5]), random.choice([-2, 2, 3])
    y, rate = random.randrange(2), random.choice([0.1, 0.2])
    b1 = abs(random.choice(HALVES))
    a1 = w1 * x + b1
    values = {"W1": w1, "b1": b1, "W2": w2, "b2": -w2 * a1}  # so that z2 is 0
    params = {name: np.array([[value]], float) for name, value in values.items()}
    X, Y = np.array([[x]], float), np.array([[y]])
    cache = helpers.network.forward(params, X, "relu")
    grads = helpers.network.backward(params, cache, X, Y, "relu")
    new, dW1 = helpers.update(params, grads, rate)["W1"], grads["dW1"]
    return exact(
        _(
            "A network has one ReLU unit, with {W1}, {b1}, {W2} and {b2}. The only example has "
            r"$x = {x}$ and $y = {y}$. What is `W1` after one step with $\alpha = {rate}$?"
        ).format(x=x, y=y, rate=rate, **{name: named(name, v) for name, v in params.items()}),
        new,
        steps(
            rf"a^{{[1]}} = {number(a1)}, \quad z^{{[2]}} = 0, \quad a^{{[2]}} = 0.5",
            f"dz^{{[2]}} = 0.5 - {y} {equals(grads['db2'])}",
            rf"dz^{{[1]}} = {products(w2, grads['db2'])} \times 1 {equals(grads['db1'])}",
            f"dW^{{[1]}} = {products(grads['db1'], x)} {equals(dW1)}",
            f"W^{{[1]}} = {w1} - {products(rate, dW1)} {equals(new)}",
        ),
        uphill(w1 + rate * dW1),
        no_learning_rate(w1 - dW1),
        (w1 - rate * grads["db1"], _("You used `db1`. For `dW1`, multiply the error by $x$.")),
        (w1 - rate * dW1 / w2, _("You left out the weight, through which the error comes back.")),
    )


lesson.kind("Three choices")(read_cost_curve)


@lesson.kind("Choose a hidden size")
def hidden_size(random: Random) -> Body:
    units = sorted(random.sample([1, 2, 4, 8, 16, 32, 64], 4))
    training = sorted(random.sample(range(84, 101), 4))
    validation = random.sample(range(70, 84), 4)
    best = units[np.argmax(validation)]
    if best == units[-1]:  # the best on training must not also be the answer
        validation.reverse()
        best = units[0]
    option = _("Hidden size {n_h}: {training}% on training, {validation}% on validation.")
    options = {
        n_h: option.format(n_h=n_h, training=t, validation=v)
        for n_h, t, v in zip(units, training, validation, strict=True)
    }
    lower = _("Another network scores more on the validation set.")
    seen = _("It is the best on the examples that it trained on. Compare the validation scores.")
    return choice(
        _("You train four networks, and measure their accuracy. Which one should you choose?"),
        options[best],
        _("Choose by the validation set, because no network has trained on those examples."),
        *((options[n_h], seen if n_h == units[-1] else lower) for n_h in units if n_h != best),
    )


@lesson.kind("Overfitting")
def overfitting(random: Random) -> Body:
    over = random.randrange(2)
    training = random.randrange(98, 101) if over else random.randrange(60, 70)
    validation = random.randrange(68, 80) if over else training - random.randrange(3)
    fewer = _("Use fewer hidden units, or more examples.")
    more = _("Use more hidden units or steps.")
    if over:
        why = _("The network overfits. It has learnt details that only the training set has.")
        wrong = more, _("The network already fits its training set. The gap would probably grow.")
    else:
        why = _("The network underfits. It cannot yet fit even the examples that it trains on.")
        wrong = fewer, _("That helps against overfitting, but these two scores are close.")
    return choice(
        _(
            "A network scores {training}% on training and {validation}% on validation. "
            "People score about 95% on this task. What should you try?"
        ).format(training=training, validation=validation),
        fewer if over else more,
        why,
        wrong,
        (_("Train on the validation set too."), _("Its score would rise, but tell you nothing.")),
        (_("Start every weight at zero."), _("Then the hidden units would all be twins.")),
    )


@lesson.kind("The loop", idea=True)
def order_of_the_loop(random: Random) -> Body:
    return choice(
        _("You move the forward pass above the loop, so that it runs once. What do the costs do?"),
        _("They all stay at about 0.693."),
        _("The cache still holds the first predictions. Every step needs a new forward pass."),
        (_("They fall as before."), _("The parameters change, but no new predictions are made.")),
        (_("They rise at every step."), _("Each cost comes from the same old predictions.")),
        (_("Python raises an error."), _("The old cache still exists, and has the right shapes.")),
    )


@lesson.kind("Choose a hidden size", idea=True)
def choosing_on_the_test_set(random: Random) -> Body:
    return choice(
        _(
            "You try {count} hidden sizes, and report the best test accuracy among them. "
            "How does that compare with the network's accuracy on new data?"
        ).format(count=random.randrange(20, 60, 10)),
        _("It is probably too high."),
        _(
            "The winner was chosen partly for its luck on those examples. "
            "Choose on a validation set, and then test that one network once."
        ),
        (
            _("It is fair, because no network trained on the test set."),
            _("Your choice used the test set, even though gradient descent did not."),
        ),
        (_("It is probably too low."), _("The best of many noisy scores is more often lucky.")),
    )
