"""daub.Model, against the command and known answers."""

import pickle
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import daub
import numpy as np
from PIL import Image
from scenes import DISCS, GREY, PHOTO, STROKES, VOLUME, VOLUME_STROKES, Case, discs, micrograph, photo

OTHER = discs((80, 150), seed=5)


class Models(Case):
    def test_a_project_predicts_as_in_the_command_and_pickles_with_its_pictures(self):
        Image.fromarray(PHOTO).save("one.png")
        self.command("project one.png --scribbles strokes.npy -o work.daub", strokes=STROKES)
        expected = self.commands_labels("other.npy --model work.daub --eta 2", other=photo(OTHER))
        self.assert_finds(expected, OTHER)
        model = daub.Model.load("work.daub", eta=2)
        Path("one.png").unlink()
        self.assert_same(model.predict(photo(OTHER)), expected)
        self.assert_same(pickle.loads(pickle.dumps(model)).predict(photo(OTHER)), expected)

    def test_each_image_may_teach_one_label(self):
        model = daub.Model([GREY, micrograph(DISCS, 1)], [STROKES * (STROKES == 1), STROKES * (STROKES == 2)])
        self.assert_finds(model.predict(micrograph(OTHER)), OTHER)
        model.save("model.daub")
        for flags, given in ("", {}), ("--tile 0", {"tiled": True}):
            expected = self.commands_labels(f"other.npy --model model.daub {flags}", other=micrograph(OTHER))
            self.assert_finds(expected, OTHER)
            self.assert_same(model.predict(micrograph(OTHER), **given), expected)

    def test_volumes_keep_the_spacing_that_was_learnt(self):
        model = daub.Model(VOLUME, VOLUME_STROKES, spacing=(3, 1, 1))
        model.save("model.daub")
        truth = discs((20, 50, 70), seed=2)
        expected = self.commands_labels(
            "other.npy --axes ZYX --spacing 3,1,1 --model model.daub", other=micrograph(truth)
        )
        self.assert_finds(expected, truth)
        self.assert_same(pickle.loads(pickle.dumps(model)).predict(micrograph(truth)), expected)

    def test_a_stack_of_pictures_and_threads(self):
        model = daub.Model(PHOTO, STROKES)
        stack = np.stack([photo(discs(seed=seed)) for seed in (1, 2)])
        with ThreadPoolExecutor(2) as threads:
            expected = np.stack(list(threads.map(model.predict, stack)))
        self.assert_finds(expected[1], discs(seed=2))
        self.assert_same(model.predict(stack), expected)
        self.assert_same(model.predict(np.moveaxis(stack, 3, 1)), expected)

    def test_a_prediction_can_be_corrected(self):
        live = daub.Model(GREY, STROKES).apply(micrograph(OTHER))
        self.assert_finds(live.labels(), OTHER)
        y, x = np.argwhere(OTHER)[500]
        live.paint((y, x), 1)
        self.assertEqual(live.labels()[y, x], 1)

    def test_the_cause_is_named(self):
        flat, solid = daub.Model(GREY, STROKES), daub.Model(VOLUME, VOLUME_STROKES)
        for cause, action in [
            ("two labels", lambda: daub.Model(GREY, STROKES == 1)),
            ("two labels", lambda: daub.Model([], [])),
            ("2 images, but strokes for 1", lambda: daub.Model([GREY, GREY], [STROKES])),
            ("3 channels", lambda: flat.predict(PHOTO)),
            ("has 1 channel,", lambda: flat.predict(PHOTO[..., :2])),
            ("has 1 channel,", lambda: solid.predict(np.stack([VOLUME] * 3, -1))),
            ("only one slice", lambda: solid.predict(VOLUME[:1])),
            ("must be an array", lambda: flat.predict("one.png")),
            ("learnt from volumes", lambda: flat.apply(VOLUME)),
            ("axes ZYX", lambda: solid.predict(GREY)),
            ("voxels of another shape", lambda: solid.predict(VOLUME, spacing=(20, 1, 1))),
        ]:
            with self.subTest(cause), self.refuses(cause):
                action()


unittest.main()
