"""Lesson 06."""

from random import Random

import numpy as np

import helpers

from ...translations import _
from ..markup import equals, number, paragraphs, row, steps
from ..question import Body, Lesson, choice, exact
from .shared import no_bias, shape_choice

lesson = Lesson("06_logistic_regression")


@lesson.kind("From pictures to columns")
def flattened_shape(random: Random) -> Body:
    m, side = random.choice([20, 30, 50, 200]), random.choice([4, 5, 8, 10, 16])
    n_x = len(helpers.flatten_images(np.zeros((1, side, side, 3))))
    return shape_choice(
        _(
            "You have {m} colour pictures of {side} × {side} pixels, with 3 channels. "
            "What is the shape of `X`?"
        ).format(m=m, side=side),
        (n_x, m),
        paragraphs(
            _("Each picture becomes one column, with a row for each channel of each pixel."),
            steps(rf"n_x = {side} \times {side} \times 3 = {n_x}"),
        ),
        ((m, n_x), _("That has a row for each picture. Examples are columns.")),
        ((n_x // 3, m), _("You forgot the channels. Each pixel holds 3 numbers.")),
        ((n_x * m, 1), _("That joins all the pictures. Each one needs its own column.")),
    )


@lesson.kind("The weights are a picture")
def logistic_parameters(random: Random) -> Body:
    m, (h, w) = random.choice([20, 50, 100, 300]), random.sample(range(4, 13), 2)
    count = sum(map(np.size, helpers.logistic.initialize(h * w).values()))
    return exact(
        _(
            "You train logistic regression on {m} grey pictures of {h} × {w} pixels. "
            "How many parameters does the model have?"
        ).format(m=m, h=h, w=w),
        count,
        paragraphs(
            _("There is one weight for each pixel, and one bias."),
            steps(rf"{h} \times {w} + 1 = {count}"),
        ),
        no_bias(h * w),
        (2 * h * w, _("There is only one bias, not one for each pixel.")),
        (h * w * m + 1, _("All examples share the same weights, so $m$ does not matter.")),
    )


@lesson.kind("Read the mistakes")
def accuracy_from_counts(random: Random) -> Body:
    m, (missed, false) = random.choice([50, 100]), random.sample(range(1, 10), 2)
    found = random.randrange(10, 26)
    right = m - missed - false
    return exact(
        _(
            "On a test set, a model finds {found} of the ill people and misses {missed}. It calls "
            "{false} of the healthy people ill, and the other {cleared} healthy. "
            "What is its accuracy, as a number from 0 to 1?"
        ).format(found=found, missed=missed, false=false, cleared=right - found),
        right / m,
        paragraphs(
            _("Divide the right decisions, of both kinds, by the number of people."),
            steps(f"({found} + {right - found}) / {m} {equals(right / m)}"),
        ),
        (1 - right / m, _("That is the share of wrong decisions. Count the right ones.")),
        (found / m, _("To call a healthy person healthy is a right decision too.")),
        (1 - missed / m, _("To call a healthy person ill is a mistake too.")),
    )


@lesson.kind("Scale the inputs")
def scaled_input(random: Random) -> Body:
    mean, spread = random.randrange(20, 90, 10), random.choice([2, 4, 5, 10])
    x = mean + random.choice([-3, -2, -1.5, -0.5, 0.5, 1.5, 2, 3]) * spread
    other = mean + random.choice([-2, -1, 1, 2])
    scaled = (x - mean) / spread
    return exact(
        _(
            "A feature has the mean {mean} in the training set, and {other} in the test set. Its "
            "standard deviation is {spread} in both. A test example has the value {x}. "
            "What is that value after scaling?"
        ).format(mean=mean, other=other, spread=spread, x=number(x)),
        scaled,
        paragraphs(
            _("Scale every example with the training set's mean and standard deviation."),
            steps(f"({number(x)} - {mean}) / {spread} {equals(scaled)}"),
        ),
        ((x - other) / spread, _("You used the test set's mean. Use the training set's.")),
        (x - mean, _("You did not divide by the standard deviation.")),
        (x / spread, _("You did not subtract the mean.")),
        (-scaled, _("The sign is wrong. Subtract the mean from the value.")),
    )


@lesson.kind("The threshold")
def threshold(random: Random) -> Body:
    A = np.array([random.sample(range(5, 100, 10), 7)]) / 100
    limit = random.choice([0.2, 0.3, 0.7, 0.8])
    above = A[limit < A]
    return exact(
        _(
            "The predictions are ${A}$. With a threshold of {limit}, "
            "how many examples does the model put in class 1?"
        ).format(A=row(A), limit=limit),
        above.size,
        _("Count the predictions that are above {limit}. That gives {count}.").format(
            limit=limit, count=above.size
        ),
        (helpers.predict(A).sum(), _("You used the usual threshold, 0.5.")),
        (A.size - above.size, _("Those are in class 0. Class 1 is above the threshold.")),
    )


@lesson.kind("Predict and score", idea=True)
def rare_class(random: Random) -> Body:
    ill = random.randrange(1, 5)
    return choice(
        _("{ill}% of people have a disease. A model's accuracy is {score}%. Is it useful?").format(
            ill=ill, score=100 - ill - random.randrange(1, 3)
        ),
        _("You cannot tell until you know how many of the ill people it finds."),
        _(
            "Always saying “healthy” scores {baseline}%, and helps nobody. "
            "Ask for the confusion matrix."
        ).format(baseline=100 - ill),
        (_("Yes, because it is far above 50%."), _("Always saying “healthy” scores even more.")),
        (
            _("No, because always saying “healthy” scores more."),
            _("The model may find every ill person, at the price of a few false alarms."),
        ),
    )


@lesson.kind("Scale the inputs", idea=True)
def unscaled_test_set(random: Random) -> Body:
    return choice(
        _("You train on `scale(X_train)`, then call `fit.predict(X_test)`. What happens?"),
        _("No error appears, but you cannot trust the predictions."),
        _("The weights suit features near 0, but they meet the raw ones. Use `scale(X_test)`."),
        (_("NumPy raises an error about the shapes."), _("Scaling does not change a shape.")),
        (
            _("The predictions are right, because scaling only makes training faster."),
            _("The weights were learnt in the scaled units, and work only in those."),
        ),
    )


@lesson.kind("Where it fails", idea=True)
def straight_boundary(random: Random) -> Body:
    return choice(
        _("What can make the boundary of logistic regression follow the petals of the flower?"),
        _("New features that are not linear in the old ones."),
        _("The boundary is where $z$ has a fixed value, so it is straight in its features."),
        (_("Another threshold."), _("That gives another straight line, parallel to the first.")),
        (_("More steps."), _("More steps move the line, but it stays straight.")),
        (
            _("Scaled inputs."),
            _("Scaling stretches the plane, and a straight line stays straight."),
        ),
    )
