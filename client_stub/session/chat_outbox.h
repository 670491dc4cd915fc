// The player's chat and pings, until the server has them. It outlasts connections, and the numbers
// let the server skip a line that comes twice.
#pragma once

#include <cstdint>
#include <vector>

#include "proto/link/stream.h"
#include "proto/wire/control.h"

namespace tickgate {

class ChatOutbox {
 public:
  void Send(const Chat& chat, StreamSender& control) {
    ForgetAcknowledged(control);
    Write(lines_.emplace_back(Line{EncodeNotice(Remark{chat, ++last_number_})}), control);
  }

  // A new connection takes the place of an old one.
  void Move(const StreamSender& from, StreamSender& to) {
    ForgetAcknowledged(from);
    for (Line& line : lines_) Write(line, to);
  }

 private:
  struct Line {
    std::vector<uint8_t> record;
    uint64_t end = 0;  // In the control stream.
  };

  static void Write(Line& line, StreamSender& control) {
    control.Append(line.record);
    line.end = control.end();
  }
  void ForgetAcknowledged(const StreamSender& control) {
    std::erase_if(lines_, [&](const Line& line) { return line.end <= control.acknowledged(); });
  }

  std::vector<Line> lines_;
  uint64_t last_number_ = 0;
};

}  // namespace tickgate
