#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <glassnet/vision/image.hpp>

namespace glassnet::cli {

/// The pictures that a command line names.
struct PictureList {
    std::vector<std::filesystem::path> files;
    bool complete = true;  ///< False if a path was missing or held none; that was reported.

    /// Pictures run side by side, each on one thread, which beats sharing out each layer. Only a
    /// lone picture leaves the other threads to the network.
    int network_threads(int threads) const { return files.size() == 1 ? threads : 1; }
};

/// Files are taken as they are. Folders are walked in the order of their names, passing over what
/// is hidden or no picture.
PictureList list_pictures(const std::vector<std::string>& paths);

using Answer = std::function<std::string(const std::filesystem::path&, const Image&)>;

/// Decodes each picture and calls `answer`, on `threads` threads at once, and prints the answers in
/// order above a progress bar. A picture that fails is reported, and the rest are done. Returns
/// the exit code.
int answer_each(const PictureList& pictures, int threads, const Answer& answer);

}  // namespace glassnet::cli
