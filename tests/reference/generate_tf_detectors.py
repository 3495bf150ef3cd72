"""TensorFlow's answers for the person detector, and for the COCO graphs with stand-in weights."""

import json
import math
import shutil
import sys
import tarfile
from pathlib import Path

import numpy as np
import tensorflow as tf
import tensorflow_graphs as graphs
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval
from safetensors.numpy import save_file
from tensorflow.python.grappler import tf_optimizer

tf1 = tf.compat.v1
data, out = Path(sys.argv[1]), Path(sys.argv[3]) / "tensorflow"
out.mkdir(parents=True, exist_ok=True)
random = np.random.default_rng(1)
astronaut = graphs.read_picture(data / "photos/astronaut.png")
DETECTIONS = ["detection_boxes", "detection_scores", "detection_classes", "num_detections"]
EVERY_ANCHOR = ["Postprocessor/ExpandDims_1", "Postprocessor/Slice"]


def run(session, names, picture):
    return session.run([f"{name}:0" for name in names], {"image_tensor:0": picture})


def detect(session, picture):
    """In COCO's form for results."""
    boxes, scores, classes, count = (one[0] for one in run(session, DETECTIONS, picture))
    top, left, bottom, right = (boxes * (picture.shape[1:3] * 2)).T
    boxes = np.stack([left, top, right - left, bottom - top], axis=1).tolist()
    return [
        {"category_id": int(classes[i]), "score": float(scores[i]), "bbox": boxes[i]}
        for i in range(int(count))
    ]


def save_every_anchor(session, name):
    boxes, scores = run(session, EVERY_ANCHOR, astronaut)
    save_file({"boxes": boxes.reshape(-1, 4), "scores": scores[0]}, out / f"{name}.safetensors")


def person_answers(graph_def):
    session = graphs.session(graph_def)
    photos = sorted((data / "photos").glob("*.png"))
    truth = COCO(data / "coco/annotations/instances_val2017.json")
    results = []
    for image in truth.imgs.values():
        picture = graphs.read_picture(data / "coco/val2017" / image["file_name"])
        results += [one | {"image_id": image["id"]} for one in detect(session, picture)]
    evaluation = COCOeval(truth, truth.loadRes(results), "bbox")
    evaluation.params.catIds = [1]
    evaluation.evaluate()
    evaluation.accumulate()
    evaluation.summarize()
    return {
        "photos": {path.name: detect(session, graphs.read_picture(path)) for path in photos},
        "ap": evaluation.stats[0],
        "ap50": evaluation.stats[1],
    }


def stand_in(name, shape, person):
    """The person detector's weights. Class 18, "dog", fires on people; the others are noise."""
    if "/ClassPredictor/" not in name:
        return person[name]
    values = random.normal(0, 0.02, shape) - (4 if name.endswith("biases") else 0)
    values[..., 18::91] = person[name][..., 1::2]
    return values.astype(np.float32)


def frozen_zoo_graph(person):
    meta = tf1.MetaGraphDef.FromString(
        (data / "checkpoints/coco_ssd_tf/model.ckpt.meta").read_bytes()
    )
    graph_def = tf1.graph_util.extract_sub_graph(meta.graph_def, DETECTIONS)
    for node in graph_def.node:
        if node.op == "VariableV2":
            shape = [axis.size for axis in node.attr["shape"].shape.dim]
            graphs.make_constant(node, stand_in(node.name, shape, person))
    return graph_def


def with_constants_folded(graph_def):
    """TensorFlow's own folding, which also multiplies batch norms into convolutions."""
    meta = tf1.MetaGraphDef(graph_def=graph_def)
    meta.collection_def["train_op"].node_list.value.extend(DETECTIONS)
    config = tf1.ConfigProto()
    config.graph_options.rewrite_options.optimizers.append("constfold")
    folded = tf_optimizer.OptimizeGraph(config, meta)
    assert not any(node.op == "Rsqrt" for node in folded.node)
    return folded


def write_zoo_archive(graph_def):
    folder = out / "ssdlite_mobilenet_v2_coco_2018_05_09"
    (folder / "saved_model/variables").mkdir(parents=True, exist_ok=True)
    (folder / "frozen_inference_graph.pb").write_bytes(graph_def.SerializeToString())
    (folder / "saved_model/saved_model.pb").write_bytes(b"\x08\x01\x12\x00")
    (folder / "checkpoint").write_text('model_checkpoint_path: "model.ckpt"\n')
    for name in ["model.ckpt.meta", "pipeline.config"]:
        shutil.copyfile(data / "checkpoints/coco_ssd_tf" / name, folder / name)
    with tarfile.open(out / "zoo.tar.gz", "w:gz", compresslevel=1) as archive:
        archive.add(folder, folder.name)


def tfjs_constants(names, zoo, session):
    """What the converter made of the zoo's graph, for each name that it gave."""
    nodes = {node.name: node for node in zoo.node}
    sources = {}
    for name in names:
        if name.endswith("/Conv2D/merged_input"):
            layer = name.removesuffix("/Conv2D/merged_input")
            sources[name] = [f"{layer}/weights:0", f"{layer}/BatchNorm/batchnorm/mul:0"]
        elif name.endswith("_recip"):
            division = nodes[name.removeprefix("ConstantFolding/").removesuffix("_recip")]
            sources[name] = [f"{division.input[1]}:0"]
        else:
            sources[name] = [f"{name}:0"]
    values = session.run(sources, {"image_tensor:0": astronaut})
    return {n: 1 / v[0] if n.endswith("_recip") else math.prod(v) for n, v in values.items()}


def write_tfjs_stand_in(zoo, session):
    """The published graph and its last shard, with four shards of stand-ins before it."""
    published = data / "checkpoints/coco_ssd_tfjs"
    model = json.loads((published / "model.json").read_text())
    entries, start = [], 0
    for entry in graphs.manifest(model):
        if start < 4 * graphs.SHARD_BYTES:
            entries.append(entry)
        start += 4 * math.prod(entry["shape"])
    values = tfjs_constants([entry["name"] for entry in entries], zoo, session)
    content = b"".join(np.asarray(values[e["name"]], e["dtype"]).tobytes() for e in entries)
    content = content[: 4 * graphs.SHARD_BYTES] + (published / "group1-shard5of5").read_bytes()
    assert len(content) == start == 18_034_528
    graphs.write_tfjs(out / "coco_tfjs", model, content)
    shutil.copyfile(published / "model.json", out / "coco_tfjs/model.json")

    # TensorFlow refuses the converted loop over the batch, so the one picture goes around it.
    graph_def = graphs.runnable(model, graphs.split_weights(model, content))
    nodes = {node.name: node for node in graph_def.node}
    resize = nodes["Preprocessor/map/while/ResizeImage/ResizeBilinear"]
    resize.input[0] = "ToFloat"
    nodes["Preprocessor/mul"].input[1] = resize.name
    for node in graph_def.node:
        node.input[:] = [name for name in node.input if not name.startswith("^")]
    graph_def = tf1.graph_util.extract_sub_graph(graph_def, EVERY_ANCHOR)
    save_every_anchor(graphs.session(graph_def), "coco_tfjs")


person_file = data / "checkpoints/person_ssdlite/frozen_inference_graph.pb"
person_graph = tf1.GraphDef.FromString(person_file.read_bytes())
(out / "person.json").write_text(json.dumps(person_answers(person_graph)))

zoo_graph = frozen_zoo_graph(graphs.constants(person_graph))
zoo_session = graphs.session(zoo_graph)
(out / "zoo.pb").write_bytes(zoo_graph.SerializeToString())
(out / "zoo.json").write_text(json.dumps(detect(zoo_session, astronaut)))
save_every_anchor(zoo_session, "zoo")
write_zoo_archive(with_constants_folded(zoo_graph))
write_tfjs_stand_in(zoo_graph, zoo_session)
