#include "tests/io/project/support.h"

#include "engine/filters/hmax/hmax.h"
#include "engine/io/files/hex.h"
#include "engine/io/images/png.h"

#include <sys/resource.h>
#include <sys/wait.h>

#include <bit>
#include <cmath>
#include <csignal>
#include <utility>

namespace daub::test {
namespace {

std::string randomName(std::mt19937& random, bool validUtf8) {
    constexpr std::array pieces{"a",  "Z 1", "图像", "é",    "🙂", "\"",          "\\",
                                "\n", "%41", "=x",   "\xE9", "\xC3", "\xED\xA0\x80"};
    std::string name = "n";
    for (int count = between(random, 0, 4); count > 0; --count) {
        name += pieces[between(random, 0, validUtf8 ? 9 : 12)];
    }
    return name;
}

std::uint8_t randomByte(std::mt19937& random) {
    return static_cast<std::uint8_t>(random());
}

std::shared_ptr<const FilterBank> randomBank(std::mt19937& random) {
    if (between(random, 0, 1) == 0) {
        return nullptr;
    }
    FilterBank bank{between(random, 1, 4), between(random, 1, 5), {}};
    bank.values.resize(bank.filterLength() * between(random, 1, 3));
    for (float& value : bank.values) {
        // Any finite float; a quarter are subnormal or a signed zero.
        constexpr std::array masks{0xFF7FFFFFU, 0xFF7FFFFFU, 0xBFFFFFFFU, 0x80000001U};
        const std::uint32_t mask = masks[between(random, 0, 3)];
        value = std::bit_cast<float>(static_cast<std::uint32_t>(random()) & mask);
    }
    return std::make_shared<const FilterBank>(std::move(bank));
}

Parameters randomParameters(std::mt19937& random) {
    const auto real = [&](double least, double most) {
        return std::uniform_real_distribution(least, most)(random);
    };
    Parameters parameters;
    for (const ParameterSpec& spec : parameterSpecs()) {
        const double value = real(spec.minimum, spec.maximum);
        spec.set(parameters, spec.zeroTurnsOff && between(random, 0, 3) == 0 ? 0
                             : spec.kind == ParameterKind::Real              ? value
                                                                             : std::round(value));
    }
    for (int count = between(random, 0, 3); count > 0; --count) {
        LabelBandwidths& widths = parameters.perLabel[between(random, 1, 255)];
        (between(random, 0, 1) == 0 ? widths.sigma : widths.beta) = real(0.01, 2);
    }
    parameters.features.filters.of<HmaxSettings>().gabors = randomBank(random);
    parameters.features.filters.of<HmaxSettings>().prototypes = randomBank(random);
    return parameters;
}

io::ProjectImage randomImage(std::mt19937& random, const std::filesystem::path& folder) {
    io::ProjectImage image{.path = randomName(random, false) + ".png"};
    io::Bytes bytes(32);
    std::ranges::generate(bytes, [&] { return randomByte(random); });
    if (between(random, 0, 3) == 0) {
        image.embedded = std::make_shared<const io::Bytes>(bytes);
    } else {
        image.path = folder / randomName(random, false) / image.path;
    }
    image.hash = between(random, 0, 3) == 0 ? "" : io::hexOf(bytes);
    image.page = between(random, 0, 2);
    image.keepsModel = between(random, 0, 1) == 1;
    image.done = between(random, 0, 1) == 1;
    const bool isVolume = !image.embedded && between(random, 0, 2) == 0;
    if (isVolume) {
        image.axes = "ZCYX";
        image.spacing =
            Spacing{{0.1, 0.3, between(random, 1, 9) / 7.0}, between(random, 0, 1) == 0 ? "µm" : ""};
    }
    LabelStore scribbles(Size{between(random, 1, 150), between(random, 1, 150)}, isVolume ? 4 : 1);
    for (int count = between(random, 0, 3); count > 0; --count) {
        paintAtRandom(random, scribbles);
    }
    image.strokes = io::EncodedLabels(scribbles);
    return image;
}

void spellOut(std::ostream& text, const Parameters& parameters) {
    for (const ParameterSpec& spec : parameterSpecs()) {
        text << spec.key << ' ' << spec.get(parameters) << '\n';
    }
    for (const auto& [id, widths] : parameters.perLabel) {
        text << "widths " << +id << ' ' << widths.sigma.value_or(-1) << ' ' << widths.beta.value_or(-1)
             << '\n';
    }
    const auto& hmax = parameters.features.filters.of<HmaxSettings>();
    for (const auto& given : {hmax.gabors, hmax.prototypes}) {
        const FilterBank bank = given ? *given : FilterBank();
        text << "bank " << bank.depth << ' ' << bank.side;
        for (const float value : bank.values) {
            text << ' ' << value;
        }
        text << '\n';
    }
}

} // namespace

int between(std::mt19937& random, int least, int most) {
    return std::uniform_int_distribution(least, most)(random);
}

void paintAtRandom(std::mt19937& random, LabelStore& scribbles) {
    const auto place = [&] {
        return Position{1.0 * between(random, 0, scribbles.size().width),
                        1.0 * between(random, 0, scribbles.size().height)};
    };
    const Position from = place();
    const Position to = place();
    const int diameter = between(random, 1, 30);
    const int z = between(random, 0, scribbles.depth() - 1);
    scribbles.paint(from, to, diameter, static_cast<LabelId>(51 * between(random, 0, 5)), z);
}

io::Project randomProject(std::mt19937& random, const std::filesystem::path& folder) {
    io::Project project{.parameters = randomParameters(random)};
    for (const LabelId id : {7, 51, 102, 153, 204, 255}) {
        project.labels.push_back({id,
                                  randomName(random, true) + std::to_string(id),
                                  {randomByte(random), randomByte(random), randomByte(random),
                                   between(random, 0, 1) == 0 ? randomByte(random) : std::uint8_t{255}}});
    }
    project.background = static_cast<LabelId>(51 * between(random, 0, 5));
    project.images.resize(between(random, 1, 4));
    std::ranges::generate(project.images, [&] { return randomImage(random, folder); });
    project.current = random() % project.images.size();
    return project;
}

io::EncodedLabels dotsOf(const std::vector<LabelId>& labels, Size size) {
    LabelMap map(size);
    std::ranges::copy(labels, map.values().begin());
    return io::EncodedLabels(LabelStore(map));
}

std::string spelledOut(const io::Project& project) {
    std::ostringstream text;
    text << std::hexfloat << "background " << +project.background << "\ncurrent " << project.current << '\n';
    for (const auto& [id, name, colour] : project.labels) {
        text << "label " << +id << ' ' << name << ' ' << std::bit_cast<std::uint32_t>(colour) << '\n';
    }
    spellOut(text, project.parameters);
    for (const io::ProjectImage& image : project.images) {
        text << image.path << ' ' << image.hash << ' ' << image.page << image.keepsModel << image.done
             << image.withoutResult << ' ' << (image.embedded ? io::hexOf(*image.embedded) : "linked") << ' '
             << io::hexOf(image.strokes.labels()) << ' ' << image.axes;
        const auto [sides, unit] = image.spacing.value_or(Spacing{{}, "none"});
        text << ' ' << sides[0] << ' ' << sides[1] << ' ' << sides[2] << unit;
        for (const io::EncodedLabels* stored : {&image.strokes, &image.frozen}) {
            const LabelMap map = stored->empty() ? LabelMap() : stored->decode().toMap();
            text << ' ' << describe(map.size()) << ' '
                 << std::hash<std::string_view>()(io::asText(map.values()));
        }
        text << '\n';
    }
    return text.str();
}

ChildProcess::ChildProcess(const std::function<void(const Send&)>& work) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0 || (mId = fork()) < 0) {
        throw std::system_error(errno, std::generic_category());
    }
    if (mId == 0) {
        const Send send = [&](const std::string& line) { dprintf(ends[1], "%s\n", line.c_str()); };
        close(ends[0]);
        try {
            work(send);
        } catch (const std::exception& error) {
            send(error.what());
        }
        _exit(0);
    }
    close(ends[1]);
    mPipe = ends[0];
}

ChildProcess::~ChildProcess() {
    kill();
    close(mPipe);
}

std::string ChildProcess::nextLine() {
    std::string line;
    for (char letter = 0; read(mPipe, &letter, 1) == 1 && letter != '\n';) {
        line += letter;
    }
    return line;
}

void ChildProcess::kill() {
    if (mId > 0) {
        ::kill(mId, SIGKILL);
        waitpid(std::exchange(mId, 0), nullptr, 0);
    }
}

void limitFileSize(std::uintmax_t bytes) {
    std::signal(SIGXFSZ, SIG_IGN);
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = std::min<rlim_t>(bytes, limit.rlim_max);
    setrlimit(RLIMIT_FSIZE, &limit);
}

} // namespace daub::test
