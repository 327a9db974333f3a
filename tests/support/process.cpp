#include "support/process.hpp"
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <csignal>
#include <cstdlib>
#include <system_error>
#include <thread>
#include "platform/files.hpp"

TempDir::TempDir() {
    std::string name = (std::filesystem::temp_directory_path() / "pinwheel-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) {
        throw std::system_error{errno, std::generic_category(), name};
    }
    path_ = name;
}

TempDir::~TempDir() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string TempDir::write(const std::string& name, const std::string& content) const {
    pinwheel::write_file(*this / name, content);
    return *this / name;
}

Environment no_sound_card(const TempDir& directory) {
    return {{"ALSOFT_DRIVERS", "null"},
            // SFML 3 has no OpenAL, and would find the user's speakers.
            {"ALSA_CONFIG_PATH", directory.write("alsa.conf", "")},
            {"PULSE_SERVER", "unix:" + directory / "absent"},
            {"JACK_DEFAULT_SERVER", "absent"},
            {"JACK_NO_START_SERVER", "1"}};
}

Process::Process(const std::vector<std::string>& arguments, const Environment& environment) {
    Environment variables = environment;
    variables.insert({{"DISPLAY", ""}, {"HOME", directory_ / ""}, {"XDG_DATA_HOME", ""}});
    variables.merge(no_sound_card(directory_));
    std::vector<std::string> words{"env"};
    for (const auto& [name, value] : variables) {
        words.insert(value.empty() ? words.begin() + 1 : words.end(), value.empty() ? "-u" + name : name + "=" + value);
    }
    words.insert(words.end(), arguments.begin(), arguments.end());
    std::vector<char*> argv;
    for (std::string& word : words) {
        argv.push_back(word.data());
    }
    argv.push_back(nullptr);

    const std::string directory = directory_ / "";
    const std::string out_path = directory_.write("stdout", "");
    const std::string err_path = directory_.write("stderr", "");
    id_ = fork();
    if (id_ < 0) {
        throw std::system_error{errno, std::generic_category(), "fork"};
    }
    if (id_ == 0) {
        dup2(open(out_path.c_str(), O_WRONLY), STDOUT_FILENO);
        dup2(open(err_path.c_str(), O_WRONLY), STDERR_FILENO);
        if (chdir(directory.c_str()) == 0) {
            execvp(argv[0], argv.data());
        }
        _exit(127);
    }
}

Process::~Process() {
    if (id_ != 0) {
        kill(id_, SIGKILL);
        waitpid(id_, nullptr, 0);
    }
}

void Process::signal(int number) const {
    if (id_ != 0) {
        kill(id_, number);
    }
}

std::string Process::out() const {
    return pinwheel::read_file(directory_ / "stdout");
}

std::string Process::err() const {
    return pinwheel::read_file(directory_ / "stderr");
}

ProcessResult Process::wait() {
    int status = 0;
    rusage usage{};
    wait4(id_, &status, 0, &usage);
    const auto seconds = [](timeval time) {
        return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
    };
    id_ = 0;
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), out(), err(),
            seconds(usage.ru_utime) + seconds(usage.ru_stime), usage.ru_maxrss};
}

ProcessResult run_program(const std::vector<std::string>& arguments, const Environment& environment) {
    return Process{arguments, environment}.wait();
}

std::string example(const std::string& name) {
    return PINWHEEL_BIN_DIR "/" + name;
}

bool wait_until(const std::function<bool()>& condition) {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 60s;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(20ms);
    }
    return true;
}
