#include "server/match/saved.h"

#include <algorithm>

#include "proto/codec/flat.h"
#include "proto/codec/frame_codec.h"
#include "proto/saved_generated.h"

namespace tickgate {
namespace {

template <typename Table>
std::vector<uint8_t> Finish(flat::Builder& builder, flatbuffers::Offset<Table> root) {
  const Bytes bytes = flat::Finish(builder, root);
  return {bytes.begin(), bytes.end()};
}

flatbuffers::Offset<saved::Desync> WriteDesync(flat::Builder& builder, const DesyncNote& note) {
  if (!note.difference) return saved::CreateDesync(builder, note.seat.index, note.frame.value);
  const Difference& found = *note.difference;
  return saved::CreateDesyncDirect(builder, note.seat.index, note.frame.value, found.unit.slot,
                                   found.unit.serial, found.unit_type.c_str(), found.field.c_str(),
                                   found.ours.c_str(), found.theirs.c_str());
}

DesyncNote ReadDesync(const saved::Desync& read) {
  using flatbuffers::GetString;
  DesyncNote note{{read.seat()}, {read.frame()}};
  if (read.field() == nullptr) return note;
  note.difference = {{.slot = read.unit_slot(), .serial = read.unit_serial()},
                     GetString(read.unit_type()),
                     GetString(read.field()),
                     GetString(read.server()),
                     GetString(read.client())};
  return note;
}

}  // namespace

std::vector<uint8_t> Encode(const SavedWorld& checkpoint) {
  flat::Builder builder;
  std::vector<flatbuffers::Offset<saved::Seat>> seats;
  std::vector<uint8_t> receipts;
  for (const SavedSeat& seat : checkpoint.seats) {
    WriteReceipts(seat.first_receipt, seat.receipts, SIZE_MAX, receipts);
    seats.push_back(saved::CreateSeat(builder, seat.present, flat::Write(builder, receipts),
                                      seat.totals.applied, seat.totals.late, seat.totals.refused));
  }
  const auto snapshot = flat::Write(builder, checkpoint.snapshot);
  std::vector<uint8_t> numbers;
  for (const int64_t number : checkpoint.bots) ByteWriter(numbers).Signed(number);
  const auto bots = flat::Write(builder, numbers);
  return Finish(builder, saved::CreateCheckpoint(builder, snapshot, builder.CreateVector(seats),
                                                 checkpoint.limits_hit.full,
                                                 checkpoint.limits_hit.cutoff, bots));
}

std::vector<uint8_t> Encode(const Admissions& admissions) {
  flat::Builder builder;
  std::vector<flatbuffers::Offset<saved::Ticket>> tickets;
  for (const Ticket& ticket : admissions.tickets) {
    flatbuffers::Optional<uint32_t> seat;
    if (ticket.seat) seat = ticket.seat.index;
    flatbuffers::Optional<uint8_t> withdrawn;
    if (ticket.withdrawn) withdrawn = static_cast<uint8_t>(*ticket.withdrawn);
    tickets.push_back(saved::CreateTicket(builder, ticket.number, seat,
                                          flat::Write(builder, ticket.secret),
                                          ticket.expires.count(), ticket.session, withdrawn));
  }
  std::vector<flatbuffers::Offset<saved::AdminMessage>> messages;
  for (const auto& [sent, frame] : admissions.messages) {
    std::vector<uint8_t> message;
    ByteWriter writer(message);
    WriteMessage(sent.message, writer);
    messages.push_back(saved::CreateAdminMessage(builder, frame.value,
                                                 flat::Write(builder, message), sent.seat.index,
                                                 sent.type.index, sent.target.index, sent.key));
  }
  const auto listed = messages.empty() ? 0 : builder.CreateVector(messages);
  std::vector<uint32_t> seats(admissions.bots.size());
  std::ranges::transform(admissions.bots, seats.begin(), &Seat::index);
  const auto bots = seats.empty() ? 0 : builder.CreateVector(seats);
  const auto& [counts, notes] = admissions.desyncs;
  const auto counted = counts.empty() ? 0 : builder.CreateVector(counts);
  std::vector<flatbuffers::Offset<saved::Desync>> desyncs;
  desyncs.reserve(notes.size());
  for (const DesyncNote& note : notes) desyncs.push_back(WriteDesync(builder, note));
  const auto noted = desyncs.empty() ? 0 : builder.CreateVector(desyncs);
  return Finish(builder,
                saved::CreateAdmissions(builder, builder.CreateVector(tickets), admissions.issued,
                                        admissions.paused, listed, bots, counted, noted));
}

std::optional<SavedWorld> DecodeCheckpoint(const std::vector<uint8_t>& bytes) {
  const auto* table = flat::Verified<saved::Checkpoint>(bytes);
  if (table == nullptr || table->seats() == nullptr || table->seats()->size() > kMaxSeats) {
    return std::nullopt;
  }
  SavedWorld checkpoint{flat::ReadOwned(table->snapshot()), {}, {table->full(), table->cutoff()}};
  for (const saved::Seat* read : *table->seats()) {
    SavedSeat& seat = checkpoint.seats.emplace_back();
    const std::optional<uint64_t> first = ReadReceipts(flat::Read(read->receipts()), seat.receipts);
    if (!first) return std::nullopt;
    seat.present = read->present();
    seat.first_receipt = *first;
    seat.totals = {read->applied(), read->late(), read->refused()};
  }
  ByteReader bots(flat::Read(table->bots()));
  while (!bots.rest().empty()) checkpoint.bots.push_back(bots.Signed());
  if (!bots.ok()) return std::nullopt;
  return checkpoint;
}

std::optional<Admissions> DecodeAdmissions(const std::vector<uint8_t>& bytes) {
  const auto* table = flat::Verified<saved::Admissions>(bytes);
  if (table == nullptr || table->tickets() == nullptr) return std::nullopt;
  Admissions admissions{{}, table->issued(), table->paused()};
  for (const saved::Ticket* read : *table->tickets()) {
    Ticket ticket{read->number(), Seat{read->seat().value_or(kNoIndex)}, Key{},
                  Duration(read->expires_ns()), read->session()};
    if (read->withdrawn()) ticket.withdrawn = static_cast<CloseReason>(*read->withdrawn());
    if (!flat::ReadExactly(read->secret(), ticket.secret) ||
        ticket.withdrawn > CloseReason::kViolation) {
      return std::nullopt;
    }
    admissions.tickets.push_back(ticket);
  }
  if (table->bots() != nullptr) {
    for (const uint32_t seat : *table->bots()) admissions.bots.push_back({seat});
  }
  if (const auto* counts = table->desync_counts()) {
    admissions.desyncs.counts.assign(counts->begin(), counts->end());
  }
  if (table->desyncs() != nullptr) {
    for (const saved::Desync* read : *table->desyncs()) {
      admissions.desyncs.notes.push_back(ReadDesync(*read));
    }
  }
  if (table->messages() == nullptr) return admissions;
  for (const saved::AdminMessage* read : *table->messages()) {
    ByteReader reader(flat::Read(read->message()));
    const AdminMessage sent{
        ReadMessage({}, reader), {read->seat()}, {read->type()}, {read->target()}, read->key()};
    if (!reader.finished() || read->frame() < 0) return std::nullopt;
    admissions.messages.push_back({sent, {read->frame()}});
  }
  return admissions;
}

}  // namespace tickgate
