// Copies results from device memory into OpenGL textures.
#include "cuda/interop/gl_interop.h"

#include "cuda/runtime/queue.h"
#include "engine/compute/device_raster.h"

#include <cuda_gl_interop.h>

#include <algorithm>
#include <array>

namespace daub::cuda {
namespace {

class RegisteredTexture final : public SharedTexture {
public:
    RegisteredTexture(unsigned name, cudaStream_t stream) : mStream(stream) {
        cudaGraphicsResource_t resource = nullptr;
        check(cudaGraphicsGLRegisterImage(&resource, name, GL_TEXTURE_2D,
                                          cudaGraphicsRegisterFlagsWriteDiscard),
              "registering an OpenGL texture");
        mResource.reset(resource);
    }

    void fill(Planes<const LabelId> source) override { fillBytes(asBytes(source)); }
    void fill(Planes<const Rgba> source) override { fillBytes(asBytes(source)); }

private:
    void fillBytes(Planes<const std::byte> source) {
        cudaGraphicsResource_t resource = mResource.get();
        check(cudaGraphicsMapResources(1, &resource, mStream), "mapping an OpenGL texture");
        cudaArray_t array = nullptr;
        cudaError_t status = cudaGraphicsSubResourceGetMappedArray(&array, resource, 0, 0);
        if (status == cudaSuccess) {
            status = cudaMemcpy2DToArrayAsync(array, 0, 0, source.data, source.rowStride, source.size.width,
                                              source.size.height, cudaMemcpyDeviceToDevice, mStream);
        }
        // OpenGL needs the texture back even if the copy failed.
        check(cudaGraphicsUnmapResources(1, &resource, mStream), "unmapping an OpenGL texture");
        check(status, "copying into an OpenGL texture");
        check(cudaStreamSynchronize(mStream), "copying into an OpenGL texture");
    }

    cudaStream_t mStream;
    Owned<cudaGraphicsResource_t, cudaGraphicsUnregisterResource> mResource;
};

class OpenGlBridge final : public TextureBridge {
public:
    std::unique_ptr<SharedTexture> share(unsigned name) override {
        return std::make_unique<RegisteredTexture>(name, mStream.get());
    }

private:
    /// Not the solver's stream, so that drawing never waits behind its work.
    Stream mStream = makeStream();
};

} // namespace

std::unique_ptr<TextureBridge> connectOpenGl() {
    std::array<int, 8> devices{};
    unsigned count = 0;
    check(cudaGLGetDevices(&count, devices.data(), devices.size(), cudaGLDeviceListAll),
          "looking for the GPU that draws the window");
    int solverDevice = 0;
    check(cudaGetDevice(&solverDevice), "finding the device");
    if (std::count(devices.begin(), devices.begin() + std::min<std::size_t>(count, devices.size()),
                   solverDevice) == 0) {
        throw backendError("the window is drawn by another GPU");
    }
    return std::make_unique<OpenGlBridge>();
}

} // namespace daub::cuda
