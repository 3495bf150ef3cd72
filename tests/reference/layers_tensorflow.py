"""Writes values/windows_tensorflow.json: sliding windows with TensorFlow's SAME padding."""

import tensorflow as tf
from layer_values import window_cases, write

cases = []
for kernel, stride, case in window_cases():
    x, weight, bias, kernels = (tf.constant(tensor, tf.float32) for tensor in case.values())
    strides = [1, stride, stride, 1]
    case["stride"] = stride
    case["conv_same"] = tf.nn.conv2d(x, tf.transpose(weight, [1, 2, 3, 0]), strides, "SAME") + bias
    case["depthwise_same"] = tf.nn.depthwise_conv2d(
        x, tf.transpose(kernels, [1, 2, 0])[..., None], strides, "SAME"
    )
    case["pool_same"] = tf.nn.max_pool2d(x, kernel, stride, "SAME")
    cases.append(case)
write("windows_tensorflow", cases)
