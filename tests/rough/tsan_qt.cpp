// Qt is not built with ThreadSanitizer, which would take each of its hand-overs between threads for a race.
// The linker sends those calls through here, to declare the order that Qt promises and no more.

#include <QObject>
#include <QThreadPool>

#include <utility>

namespace daub::test {

using Slot = QtPrivate::QSlotObjectBase;

void acquire(const void* address) asm("__tsan_acquire");
void release(const void* address) asm("__tsan_release");

bool realInvoke(QObject*, Slot*, Qt::ConnectionType, void*) asm("__real_" DAUB_INVOKE);
bool invoke(QObject* receiver, Slot* slot, Qt::ConnectionType type, void* result) asm("__wrap_" DAUB_INVOKE);
void start(QThreadPool* pool, std::function<void()> work, int priority) asm("__wrap_" DAUB_START);
bool realWait(QThreadPool*, int) asm("__real_" DAUB_WAIT);
bool wait(QThreadPool* pool, int milliseconds) asm("__wrap_" DAUB_WAIT);
void realDestroy(QThreadPool*) asm("__real_" DAUB_DESTROY);
void destroy(QThreadPool* pool) asm("__wrap_" DAUB_DESTROY);

namespace {

class PostedSlot : public Slot {
public:
    explicit PostedSlot(Slot* inner) : Slot(&PostedSlot::handle), mInner(inner) { release(this); }

private:
    static void handle(int operation, Slot* slot, QObject* receiver, void** arguments, bool* /*equal*/) {
        acquire(slot);
        auto* posted = static_cast<PostedSlot*>(slot);
        if (operation == Call) {
            posted->mInner->call(receiver, arguments);
            release(slot); // the sender may drop the last reference
        } else if (operation == Destroy) {
            posted->mInner->destroyIfLastRef();
            delete posted;
        }
    }

    Slot* mInner;
};

/// Daub's pools have one thread each, so a task also follows those before it.
class PooledTask : public QRunnable {
public:
    PooledTask(QThreadPool* pool, std::function<void()> work) : mPool(pool), mWork(std::move(work)) {}

    void run() override {
        acquire(this);
        acquire(mPool);
        std::exchange(mWork, nullptr)();
        release(mPool);
    }

private:
    QThreadPool* mPool;
    std::function<void()> mWork;
};

} // namespace

bool invoke(QObject* receiver, Slot* slot, Qt::ConnectionType type, void* result) {
    return realInvoke(receiver, new PostedSlot(slot), type, result);
}

void start(QThreadPool* pool, std::function<void()> work, int priority) {
    auto* task = new PooledTask(pool, std::move(work));
    release(task);
    pool->start(task, priority);
}

bool wait(QThreadPool* pool, int milliseconds) {
    const bool done = realWait(pool, milliseconds);
    acquire(pool);
    return done;
}

void destroy(QThreadPool* pool) {
    realDestroy(pool);
    acquire(pool);
}

} // namespace daub::test
