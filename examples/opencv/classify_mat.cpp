// Classifies a cv::Mat, and a region of it, without copying or converting a pixel first.
//
//   g++ -std=c++20 -O2 -I include examples/opencv/classify_mat.cpp -o classify_mat
//       $(pkg-config --cflags --libs opencv4)
//   ./classify_mat mobilenet_v2.safetensors examples/photos/coffee.png
#include <cstddef>
#include <cstdio>
#include <string>

#include <opencv2/core.hpp>
#include <opencv2/imgcodecs.hpp>

#include <glassnet/glassnet.hpp>

namespace {

/// OpenCV puts blue first, and a region's rows lie as far apart as the whole picture's. The view
/// says so, and is good for as long as the Mat keeps its pixels. A `Detector` takes it too.
glassnet::ImageView view_of(const cv::Mat& mat) {
    using glassnet::PixelFormat;
    PixelFormat format = PixelFormat::bgr;
    if (mat.type() == CV_8UC1) {
        format = PixelFormat::grey;
    } else if (mat.type() == CV_8UC4) {
        format = PixelFormat::bgra;
    } else if (mat.type() != CV_8UC3) {
        throw glassnet::Error("a cv::Mat must hold 1, 3 or 4 channels of 8 bits");
    }
    return {mat.data, mat.cols, mat.rows, format, static_cast<std::ptrdiff_t>(mat.step[0])};
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 3) throw glassnet::Error("usage: classify_mat MODEL PICTURE");
    const auto classifier = glassnet::Classifier::load(argv[1]);
    const cv::Mat frame = cv::imread(argv[2]);  // or a frame from cv::VideoCapture
    if (frame.empty()) throw glassnet::Error(std::string(argv[2]) + ": OpenCV cannot read it");

    const auto tell = [&](const char* part, const cv::Mat& mat) {
        const glassnet::Guess best = classifier.classify(view_of(mat), 1)[0];
        std::printf("%-11s %5.1f%%  %s\n", part, 100.0 * best.score, best.label.c_str());
    };
    tell("whole", frame);
    tell("right half", frame.colRange(frame.cols / 2, frame.cols));
} catch (const glassnet::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
