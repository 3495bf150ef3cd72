#include "keras_and_tflite.hpp"

#include <glassnet/io/file_kind.hpp>

#include "../frame/archive.hpp"

namespace glassnet::cli {
namespace {

constexpr const char* keras_way = R"(this is a Keras file. If you trust it, freeze it in Python:
  import keras, tensorflow as tf
  from tensorflow.python.framework.convert_to_constants import convert_variables_to_constants_v2
  model = keras.models.load_model(FILE, compile=False)
  # For weights alone: model = keras.applications.MobileNetV2(weights=FILE)
  graph = tf.function(lambda x: model(x)).get_concrete_function(tf.TensorSpec(model.input_shape))
  tf.io.write_graph(convert_variables_to_constants_v2(graph).graph, ".", "frozen.pb", as_text=False)
Then convert frozen.pb, with --like mobilenet_v2_google if it takes pixels from -1 to 1)";

constexpr const char* tflite_way =
    R"(this is a TensorFlow Lite model. Turn a classifier with float weights into ONNX:
  pip install tensorflow tf2onnx
  python -m tf2onnx.convert --tflite FILE --output model.onnx
Then convert model.onnx, with --like mobilenet_v2_google if it takes pixels from -1 to 1.
For a detector or a quantised model, convert the frozen graph from which it was made)";

}  // namespace

bool is_keras_zip(std::string_view content) {
    return has_record(content, [](const std::string& name) { return name == "model.weights.h5"; });
}

void refuse_keras_and_tflite(std::string_view content) {
    const std::string kind = kind_of_file(content);
    if (kind == "a Keras (HDF5) file" || is_keras_zip(content)) throw Error(keras_way);
    if (kind == "a TensorFlow Lite model") throw Error(tflite_way);
}

}  // namespace glassnet::cli
