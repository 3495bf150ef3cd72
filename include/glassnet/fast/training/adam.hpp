#pragma once

#include "../../optim/adam.hpp"
#include "shards.hpp"

namespace glassnet::fast {

/// Adam on a path's vectors and threads. In a small network, the square root and the division for
/// each weight take longer than both passes.
class Adam : public glassnet::Adam<float> {
public:
    Adam(const TrainingEngine& path, const NamedTensors<float>& network, double learning_rate,
         const AdamOptions& settings = {})
        : glassnet::Adam<float>(network, learning_rate, settings), engine_(path) {}

    Adam(const TrainingEngine& path, const glassnet::Adam<float>& plain)
        : glassnet::Adam<float>(plain), engine_(path) {}

protected:
    void update(Tensor<float>& w, const Tensor<float>& dw, Memory& memory) override {
        const Constants c = constants();
        engine_.split(w.size(), 16, [&](const Task& task) {
            const int at = task.range.first;
            engine_.training().adam_step({task.range.size(), dw.data() + at, w.data() + at,
                                          memory[0].data() + at, memory[1].data() + at,
                                          c.weight_decay, c.share1, c.share2, c.shrink, c.step_size,
                                          c.correction2, c.epsilon});
        });
    }

private:
    TrainingEngine engine_;
};

}  // namespace glassnet::fast
