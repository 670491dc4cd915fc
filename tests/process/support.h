// For tests that use real files, sockets and processes. They wait for conditions and never for a
// time, so a slow machine only makes them slow.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "client_stub/bot/admin_client.h"
#include "client_stub/bot/web_client.h"
#include "tools/cli/common/child.h"
#include "tools/cli/common/temporary_folder.h"

namespace tickgate {

using Json = nlohmann::ordered_json;
using Arguments = std::vector<std::string>;

inline constexpr auto kTestPatience = std::chrono::seconds(90);

// False if `done` doesn't come to hold within kTestPatience.
[[nodiscard]] bool Eventually(const std::function<bool()>& done);
testing::AssertionResult Holds(const std::string& text, const std::string& part);

std::string ReadFile(const std::filesystem::path& path);
void WriteFile(const std::filesystem::path& path, std::string_view bytes);
void WriteFile(const std::filesystem::path& path, Bytes bytes);
// The sorted names of all the files under `folder`.
std::vector<std::string> FilesUnder(const std::filesystem::path& folder);

// An admin API. A call that gets no answer throws, which fails the test.
struct Admin {
  HttpAnswer Ask(const HttpCall& call) const;
  // The body of an answer that must have that status.
  Json Expect(unsigned status, const std::string& method, const std::string& path,
              const std::string& body = "") const;
  CreatedMatch Create(const std::string& body) const;
  Json Match(const std::string& id) const { return Expect(200, "GET", "/v1/matches/" + id); }
  // Waits until that many matches have each run that many frames, and gives their ids.
  std::vector<std::string> AwaitFrames(size_t matches, int64_t frames) const;
  double Metric(const std::string& name) const;

  Endpoint address;
};

struct Finished {
  Json json() const { return Json::parse(out); }

  int status = -1;  // Or -1 if it had to be killed.
  std::string out;
  std::string err;
};

// The tickgate program, running.
class Program {
 public:
  explicit Program(const Arguments& arguments);

  Child& child() { return *child_; }
  std::string errors() const { return ReadFile(scratch_.path() / "errors"); }
  Finished Finish();

 private:
  TemporaryFolder scratch_;
  Result<Child> child_;
};

inline Finished RunProgram(const Arguments& arguments) { return Program(arguments).Finish(); }

// `tickgate serve` on loopback. After Kill or Stop, Start brings it back on the same ports and
// data.
class ServerProcess {
 public:
  explicit ServerProcess(Arguments flags = {});

  void Start();
  void Kill();
  Finished Stop(int signal);

  Program& program() { return *program_; }
  const Admin& admin() const { return admin_; }
  const std::string& listen() const { return listen_; }
  const std::filesystem::path& data() const { return data_.path(); }
  std::string Replay(const std::string& match) const { return data() / (match + ".tgr"); }
  // The arguments for bots that play on it.
  Arguments Bots(const Arguments& flags) const;

 private:
  TemporaryFolder data_;
  Arguments flags_;
  std::string listen_ = "127.0.0.1:0";
  Admin admin_{{"127.0.0.1", 0}};
  std::optional<Program> program_;
};

}  // namespace tickgate
