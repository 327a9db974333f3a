#pragma once

#include <sys/types.h>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

/// A new directory, removed with its contents at the end of the scope.
class TempDir {
public:
    TempDir();
    TempDir(const TempDir&) = delete;
    TempDir& operator=(const TempDir&) = delete;
    ~TempDir();

    /// The path of a file in it.
    [[nodiscard]] std::string operator/(const std::string& name) const { return (path_ / name).string(); }
    /// Writes a file in it and gives its path.
    std::string write(const std::string& name, const std::string& content) const;

private:
    std::filesystem::path path_;
};

/// How a program ended.
struct ProcessResult {
    int status = 0;  ///< The exit status, or 128 plus the signal.
    std::string out;
    std::string err;
    double processor_seconds = 0;  ///< Of all its threads, in the kernel too.
    long peak_kib = 0;             ///< The most memory that it held.
};

/// Variables to set for a child. An empty value unsets one.
using Environment = std::map<std::string, std::string>;

/// Keeps the sound libraries of every SFML from whatever this machine has. It writes a file in the directory.
Environment no_sound_card(const TempDir& directory);

/// A child process, killed at the end of the scope. It starts in a directory of its own, which is also its
/// home and data directory, with no display and no sound unless `environment` gives them.
class Process {
public:
    explicit Process(const std::vector<std::string>& arguments, const Environment& environment = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    void signal(int number) const;
    /// What it has written so far.
    [[nodiscard]] std::string out() const;
    [[nodiscard]] std::string err() const;
    /// Waits for it to end.
    ProcessResult wait();

private:
    TempDir directory_;
    pid_t id_ = 0;
};

/// Runs a program to its end.
ProcessResult run_program(const std::vector<std::string>& arguments, const Environment& environment = {});
/// The path of an example program in this build.
std::string example(const std::string& name);
/// Polls until a condition holds, and says whether it did within a minute.
bool wait_until(const std::function<bool()>& condition);
