#pragma once

/// Everything but reading picture files, which needs stb_image (io/image_file.hpp), and the HTML
/// pages of explain/, which few programs want and all would wait for.

#include "classifier.hpp"
#include "detector.hpp"
#include "detector_trainer.hpp"
#include "explain/probe.hpp"
#include "fast/inference.hpp"
#include "fast/training.hpp"
#include "plain.hpp"
#include "trainer.hpp"

namespace glassnet {

using Classifier = BasicClassifier<fast::Inference>;
using Probe = BasicProbe<fast::Training, fast::Inference>;
using Trainer = BasicTrainer<fast::Training, fast::Inference>;
using Detector = BasicDetector<fast::Inference>;
using DetectorTrainer = BasicDetectorTrainer<fast::Training, fast::Inference>;

}  // namespace glassnet
