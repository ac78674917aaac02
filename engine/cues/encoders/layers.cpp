#include "engine/cues/encoders/layers.h"

#include "engine/compute/formulas/token_jobs.h"

namespace daub {

Tokens Layers::dense(const std::string& name, ConstFloatPlanes source, DenseOutput output) {
    Tokens target(backend, source.size, static_cast<int>(tensors.at(name + ".bias").size()));
    DAUB_CHECK(tensors.at(name + ".weight").size(), ==,
               static_cast<std::size_t>(source.count) * target.count());
    backend.applyDense(
        source, {onBackend(name + ".weight"), source.count, onBackend(name + ".bias"), nullptr, output, true},
        target.view());
    return target;
}

void Layers::addDense(const std::string& name, ConstFloatPlanes source, FloatPlanes target,
                      const float* gains) {
    backend.applyDense(source,
                       {onBackend(name + ".weight"), source.count, onBackend(name + ".bias"), gains,
                        DenseOutput::AddedToTarget, true},
                       target);
}

Tokens Layers::normalised(const std::string& name, ConstFloatPlanes source, float epsilon) {
    Tokens target(backend, source.size, source.count);
    backend.normalise(source, {onBackend(name + ".weight"), onBackend(name + ".bias"), epsilon},
                      target.view());
    return target;
}

Tokens Layers::attention(ConstFloatPlanes queries, ConstFloatPlanes keys, ConstFloatPlanes values,
                         int heads) {
    Tokens target(backend, queries.size, queries.count);
    backend.attend(queries, keys, values, heads, target.view());
    return target;
}

Tokens Layers::patches(ConstFloatPlanes picture, int patch, int stride, int spare) {
    const int across = picture.size.width / stride;
    Tokens target(backend, {across * across + spare, 1}, picture.count * patch * patch);
    const int padding = patch > stride ? patch / 2 : 0;
    backend.run(PatchesJob{picture, patch, stride, padding, target.view()}, target.size(), target.count());
    return target;
}

Tokens Layers::sum(ConstFloatPlanes first, ConstFloatPlanes second) {
    Tokens target(backend, first.size, first.count);
    backend.run(AddJob{first, second, target.view()}, first.size, first.count);
    return target;
}

} // namespace daub
