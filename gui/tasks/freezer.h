#pragma once

#include "gui/document/document.h"
#include "gui/tasks/live_embeddings.h"

namespace daub::gui {

/// Works out the result of each image that is marked as done, from the project as it was at that moment, and
/// has the project keep it. It does so off the GUI thread, wherever the user goes meanwhile.
class Freezer : public QObject {
    Q_OBJECT

public:
    Freezer(Document& document, const LiveEmbeddings& embeddings, const BackendChoice& backends);

    bool isIdle() const { return mRequests.empty(); }
    /// Waits for all, taking no input. Saving and exporting begin with it.
    void finish() const;

signals:
    /// The image that the user has marked is no longer done.
    void failed(const QString& cause);

private:
    struct Request {
        std::shared_ptr<const io::Project> project;
        std::size_t indexThen;
        std::size_t index;
        bool byUser;
    };

    /// For images that were done before results were kept, or whose result a crash cut short.
    void requestMissing();
    void forgetUndone(std::size_t index);
    void noteRemoval(std::size_t index);
    void startNext();
    /// `cause` is empty unless it failed.
    void conclude(const io::EncodedLabels& result, const std::string& hash, const QString& cause);

    Document& mDocument;
    std::deque<Request> mRequests; ///< The first is under way.
    Workspace mSolver;             ///< Only the task uses it.
    Task mTask;
};

} // namespace daub::gui
