#pragma once

/// The plain path alone: no threads in any layer, no vectors, and nothing from fast/.
/// Reading picture files needs stb_image, so include io/image_file.hpp for that.

#include "core/error.hpp"
#include "core/finite.hpp"
#include "core/named_tensors.hpp"
#include "core/parameter.hpp"
#include "core/random.hpp"
#include "core/shape.hpp"
#include "core/tensor.hpp"

#include "vision/image.hpp"

#include "layers/any_layer.hpp"
#include "layers/batch_norm.hpp"
#include "layers/conv2d.hpp"
#include "layers/dense.hpp"
#include "layers/depthwise.hpp"
#include "layers/dropout.hpp"
#include "layers/flatten.hpp"
#include "layers/global_average_pool.hpp"
#include "layers/initialise.hpp"
#include "layers/layer_name.hpp"
#include "layers/max_pool.hpp"
#include "layers/pointwise.hpp"
#include "layers/relu.hpp"
#include "layers/relu6.hpp"
#include "layers/sigmoid.hpp"
#include "layers/softmax.hpp"
#include "layers/tanh.hpp"
#include "layers/window.hpp"

#include "losses/cross_entropy.hpp"
#include "losses/squared_error.hpp"

#include "optim/adam.hpp"
#include "optim/clip.hpp"
#include "optim/optimiser.hpp"
#include "optim/rms_prop.hpp"
#include "optim/schedules.hpp"
#include "optim/sgd.hpp"

#include "models/backbone.hpp"
#include "models/conv_block.hpp"
#include "models/inverted_residual.hpp"
#include "models/mobilenet_v2.hpp"
#include "models/plain_path.hpp"
#include "models/sequential.hpp"

#include "explain/finite_difference.hpp"
#include "explain/gradient_check.hpp"
#include "explain/gradient_checker.hpp"
#include "explain/gradient_hints.hpp"
#include "explain/gradient_report.hpp"
#include "explain/layer_check.hpp"
#include "explain/tensor_check.hpp"
