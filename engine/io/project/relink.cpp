#include "engine/io/arrays/stored_array.h"
#include "engine/io/images/image_folder.h"
#include "engine/io/project/image_paths.h"
#include "engine/io/project/project_images.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <optional>
#include <set>
#include <utility>

namespace daub::io {
namespace {

using Paths = std::vector<std::filesystem::path>;

bool isThere(const std::filesystem::path& path) {
    return isRegularFile(containerOf(path)) || isFolder(path);
}

/// The files in and below the folders that `wanted` accepts, nearest first. Each folder is entered once.
Paths filesBelow(std::span<const std::filesystem::path> folders, auto wanted, const Monitor& monitor) {
    std::deque<std::filesystem::path> waiting(folders.begin(), folders.end());
    std::set<std::filesystem::path> entered;
    Paths files;
    for (; !waiting.empty(); waiting.pop_front()) {
        monitor(0);
        if (!entered.insert(resolvedPath(waiting.front())).second) {
            continue;
        }
        std::error_code unreadable;
        std::set<std::filesystem::directory_entry> entries;
        for (std::filesystem::directory_iterator entry(waiting.front(), unreadable); entry != end(entry);
             entry.increment(unreadable)) {
            entries.insert(*entry);
        }
        for (const auto& entry : entries) {
            if (entry.path().filename().native().starts_with('.')) {
                continue;
            }
            const bool isArray = isArrayFolder(entry.path());
            if (!isArray && entry.is_directory(unreadable)) {
                waiting.push_back(entry.path());
            } else if (isArray || (wanted(entry.path()) && entry.is_regular_file(unreadable))) {
                files.push_back(entry.path());
            }
        }
    }
    return files;
}

/// How many names two paths end in alike.
std::ptrdiff_t sharedEnding(const std::filesystem::path& first, const std::filesystem::path& second) {
    const Paths a(first.begin(), first.end());
    const Paths b(second.begin(), second.end());
    return std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin();
}

/// Tries the cheap guesses for all lost images before the dear ones, and hashes no file twice.
class ImageSearch {
public:
    ImageSearch(std::vector<ProjectImage> images, std::span<const std::filesystem::path> folders,
                Monitor monitor)
        : mImages(std::move(images)), mMonitor(std::move(monitor)) {
        for (const std::filesystem::path& folder : folders) {
            mFolders.push_back(folder.is_absolute() ? folder : resolvedPath(folder));
        }
        findLost();
        settle(0.3, 0.5, [&](const ProjectImage& image) { return withHash(image, obviousPlaces(image)); });
        settle(0.5, 0.6, [&](const ProjectImage& image) { return withHash(image, namesakes(image)); });
        settle(0.6, 0.9, [&](const ProjectImage& image) { return withHash(image, allFiles(image)); });
        settle(0.9, 0.95, [&](const ProjectImage& image) { return withHash(image, allFiles(image), true); });
        settle(0.95, 1, [&](const ProjectImage& image) { return byNameAlone(image); });
        moveDisplaced();
    }

    std::vector<ProjectImage>& images() { return mImages; }
    const std::vector<std::size_t>& lost() const { return mLost; }

private:
    using Found = std::optional<std::filesystem::path>;

    /// Empty if the file cannot be read.
    const std::string& hashOf(const ProjectImage& image, const std::filesystem::path& path) {
        mMonitor(mShare);
        const auto [known, isNew] = mHashes.try_emplace({path, image.axes.empty()});
        if (isNew) {
            known->second = hashFor(image, path);
        }
        return known->second;
    }

    bool isTaken(const std::filesystem::path& path, int page) const {
        return mTaken.contains({resolvedPath(path), page});
    }

    void findLost() {
        for (std::size_t index = 0; index < mImages.size(); ++index) {
            const ProjectImage& image = mImages[index];
            mShare = 0.3 * static_cast<double>(index) / static_cast<double>(mImages.size());
            const bool mustMatch = image.hasWork() && !image.hash.empty();
            if (image.embedded) {
                continue;
            }
            if (!isThere(image.path) || (mustMatch && hashOf(image, image.path) != image.hash)) {
                mLost.push_back(index);
                mLostNames.insert(image.path.filename());
            } else {
                mTaken.emplace(resolvedPath(image.path), image.page);
            }
        }
    }

    void settle(double fromShare, double toShare, auto find) {
        const std::vector<std::size_t> lost = std::exchange(mLost, {});
        for (std::size_t done = 0; done < lost.size(); ++done) {
            mShare =
                std::lerp(fromShare, toShare, static_cast<double>(done) / static_cast<double>(lost.size()));
            ProjectImage& image = mImages[lost[done]];
            if (const Found found = find(image)) {
                mVacated[{resolvedPath(*found), image.page}] = image.path;
                moveTo(image, *found);
            } else {
                mLost.push_back(lost[done]);
            }
        }
    }

    void moveTo(ProjectImage& image, const std::filesystem::path& path) {
        if (!image.hash.empty() && hashOf(image, path) != image.hash) {
            image.hash.clear();
        }
        image.path = path;
        image.secondGuess.clear();
        mTaken.emplace(resolvedPath(path), image.page);
    }

    const Paths& files() {
        if (!mFiles) {
            const auto wanted = [&](const std::filesystem::path& path) {
                return mLostNames.contains(path.filename()) || (isRegularFile(path) && mayBeImage(path));
            };
            mFiles = filesBelow(mFolders, wanted, [&](double) { mMonitor(mShare); });
        }
        return *mFiles;
    }

    Paths obviousPlaces(const ProjectImage& image) const {
        Paths places{image.secondGuess};
        for (const std::filesystem::path& folder : mFolders) {
            places.push_back(folder / image.path.parent_path().filename() / image.path.filename());
            places.push_back(folder / image.path.filename());
        }
        std::erase_if(places, std::not_fn(isThere));
        return places;
    }

    /// Those in folders of the same names come first.
    Paths namesakes(const ProjectImage& image) {
        const std::string ending = '/' + image.path.filename().string();
        Paths found;
        std::ranges::copy_if(files(), std::back_inserter(found), [&](const std::filesystem::path& path) {
            return path.native().ends_with(ending);
        });
        std::ranges::stable_sort(found, std::greater(), [&](const std::filesystem::path& path) {
            return sharedEnding(path, image.path);
        });
        return found;
    }

    std::span<const std::filesystem::path> allFiles(const ProjectImage& image) {
        return image.hash.empty() ? std::span<const std::filesystem::path>() : files();
    }

    /// Files that other images have are a last resort, so that copies of one picture stay apart.
    Found withHash(const ProjectImage& image, std::span<const std::filesystem::path> candidates,
                   bool evenIfTaken = false) {
        for (const std::filesystem::path& path : image.hash.empty() ? candidates.first(0) : candidates) {
            const auto known = mHashes.find({path, image.axes.empty()});
            if ((known == mHashes.end() || known->second == image.hash) &&
                (evenIfTaken || !isTaken(path, image.page)) && hashOf(image, path) == image.hash) {
                return path;
            }
        }
        return std::nullopt;
    }

    Found byNameAlone(const ProjectImage& image) {
        if (image.hasWork()) {
            return std::nullopt;
        }
        const auto firstFree = [&](const Paths& paths) {
            const auto found =
                std::ranges::find_if(paths, [&](const auto& path) { return !isTaken(path, image.page); });
            return found == paths.end() ? Found() : *found;
        };
        const Found obvious = firstFree(obviousPlaces(image));
        return obvious ? obvious : firstFree(namesakes(image));
    }

    /// An unpainted image whose file has turned out to be another's gets the file that the other left.
    void moveDisplaced() {
        for (ProjectImage& image : mImages) {
            if (image.embedded || image.hasWork()) {
                continue;
            }
            // Files may have passed their names round in a ring.
            std::filesystem::path path = image.path;
            for (std::size_t step = 0; step < mVacated.size() && isTaken(path, image.page); ++step) {
                const auto vacated = mVacated.find({resolvedPath(path), image.page});
                if (vacated == mVacated.end()) {
                    break;
                }
                path = vacated->second;
            }
            if (path != image.path && isRegularFile(path) && !isTaken(path, image.page)) {
                moveTo(image, path);
            }
        }
    }

    using FileAndPage = std::pair<std::filesystem::path, int>;

    std::vector<ProjectImage> mImages;
    Paths mFolders;
    Monitor mMonitor;
    double mShare = 0;
    std::vector<std::size_t> mLost;
    std::set<std::filesystem::path> mLostNames;
    std::optional<Paths> mFiles;
    std::map<std::pair<std::filesystem::path, bool>, std::string>
        mHashes; ///< By whether it is read by pages.
    std::set<FileAndPage> mTaken;
    std::map<FileAndPage, std::filesystem::path> mVacated; ///< From where an image is to where it was.
};

} // namespace

Relinking relink(Project& project, std::span<const std::filesystem::path> folders, const Monitor& monitor) {
    ImageSearch search(project.images, folders, monitor);
    Relinking result{{}, search.lost()};
    for (std::size_t index = 0; index < project.images.size(); ++index) {
        if (search.images()[index].path != project.images[index].path) {
            result.moved.push_back(index);
        }
    }
    project.images = std::move(search.images());
    return result;
}

} // namespace daub::io
