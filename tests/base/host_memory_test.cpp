#include "engine/base/host_memory.h"
#include "tests/support/scratch_folder.h"

#include <gtest/gtest.h>

namespace daub::test {
namespace {

TEST(ControlGroups, Version1LimitsASlurmJobFromAboveItsStep) {
    const ScratchFolder root;
    root.write("proc/self/cgroup", "11:cpu,cpuacct:/other\n7:memory:/slurm/job_5/step_0\n0::/init.scope\n");
    root.write("sys/fs/cgroup/memory/slurm/job_5/step_0/memory.limit_in_bytes", "9223372036854771712\n");
    root.write("sys/fs/cgroup/memory/slurm/job_5/memory.limit_in_bytes", "5000\n");
    root.write("sys/fs/cgroup/memory/slurm/job_5/memory.stat",
               "cache 900\nrss 1\ntotal_cache 900\ntotal_rss 1200\n");
    root.write("sys/fs/cgroup/memory/other/memory.limit_in_bytes", "10\n");
    EXPECT_EQ(controlGroupHeadroom(root.path()), 3800);
}

TEST(ControlGroups, Version2LimitsAContainerThatSeesOnlyItsOwnGroup) {
    const ScratchFolder root;
    root.write("proc/self/cgroup", "1:name=systemd:/\n0::/docker/a:b\n");
    root.write("sys/fs/cgroup/memory.max", "7000\n");
    root.write("sys/fs/cgroup/memory.stat", "anon 500\nfile 900\n");
    EXPECT_EQ(controlGroupHeadroom(root.path()), 6500);
}

} // namespace
} // namespace daub::test
