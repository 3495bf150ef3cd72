"""Writes values/evaluate_pycocotools.json: a seeded COCO file, and what pycocotools makes of a
detector that always finds one ball, from 1/8 to 5/8 across and from 1/4 to 3/4 down."""

import contextlib
import io
import json
import random
from pathlib import Path

from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

random.seed(4)
images, annotations, results = [], [], []
for number in random.sample(range(1, 200), 24):
    width, height = random.choice([(48, 40), (120, 96), (240, 200)])
    images.append({"id": number, "file_name": f"{number}.png", "width": width, "height": height})
    found = [width / 8, height / 4, width / 2, height / 2]
    results.append({"image_id": number, "category_id": 7, "bbox": found, "score": 0.75})
    for _ in range(random.choice([0, 1, 1, 1, 2])):
        crowd = random.random() < 0.25
        box = [round(value * random.uniform(0.8, 1.2), 2) for value in found]
        annotations.append(
            {
                "id": len(annotations) + 1,
                "image_id": number,
                "category_id": random.choice([7, 7, 7, 3]),
                "bbox": [0, 0, width, height] if crowd else box,
                "area": round(box[2] * box[3] * random.uniform(0.2, 1), 1),
                "iscrowd": int(crowd),
            }
        )
categories = [{"id": 3, "name": "cone"}, {"id": 7, "name": "ball"}]
data = {"info": {}, "images": images, "annotations": annotations, "categories": categories}
text = json.dumps(data)

with contextlib.redirect_stdout(io.StringIO()):
    truth = COCO()
    truth.dataset = data
    truth.createIndex()
    evaluation = COCOeval(truth, truth.loadRes(results), "bbox")
    evaluation.evaluate()
    evaluation.accumulate()
    evaluation.summarize()
out = Path(__file__).parent / "values/evaluate_pycocotools.json"
out.write_text(json.dumps({"data": json.loads(text), "stats": list(evaluation.stats)}) + "\n")
