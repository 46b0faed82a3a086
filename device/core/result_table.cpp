#include "core/result_table.hpp"

#include <cmath>
#include <cstdlib>
#include <new>
#include <type_traits>

namespace espbench {

// One allocation: this header, then `size` bytes.
struct ResultTable::Node {
    Node* next;
    std::uint16_t key;
    std::uint16_t size;

    [[nodiscard]] std::string_view content() const {
        return {reinterpret_cast<const char*>(this + 1), size};
    }

    static Status prepend(Node*& list, std::uint16_t key, std::string_view content) {
        void* block = std::malloc(sizeof(Node) + content.size());
        if (block == nullptr) return out_of_memory("keeping the row");
        list = new (block) Node{list, key, static_cast<std::uint16_t>(content.size())};
        content.copy(reinterpret_cast<char*>(list + 1), content.size());
        return {};
    }

    static void unlink(Node*& link) { std::free(std::exchange(link, link->next)); }

    static const Node* find(const Node* node, std::uint64_t key) {
        while (node != nullptr && node->key != key) node = node->next;
        return node;
    }
};

// Numbers become base-128 varints, figures their thousandths, and texts their key in the pool.
class ResultTable::Packer {
public:
    explicit Packer(Node*& texts) : texts_(texts) {}

    void number(auto value) {
        auto rest = static_cast<std::uint64_t>(value);
        for (; rest >= 0x80; rest >>= 7U) packed_.print(static_cast<char>(rest | 0x80U));
        packed_.print(static_cast<char>(rest));
    }
    void figure(double value) { number(std::llround(value * 1000)); }
    void text(std::string_view value) {
        const Node* node = texts_;
        while (node != nullptr && node->content() != value) node = node->next;
        if (node != nullptr) return number(node->key);
        const auto key = static_cast<std::uint16_t>(texts_ == nullptr ? 0 : texts_->key + 1);
        if (const Status added = Node::prepend(texts_, key, value); !added) status_ = added;
        number(key);
    }
    bool present(const auto& optional) {
        number(optional.has_value());
        return optional.has_value();
    }
    void length(const auto& list) { number(list.size()); }

    [[nodiscard]] Result<std::string_view> packed() const {
        EB_TRY(status_);
        return packed_.view();
    }

private:
    Node*& texts_;
    // A varint takes at most 10 bytes, and a text's key 3.
    Text<20 * 10 + (kMaxPhases + kMaxCounters) * 13 + kMaxConditions * 6> packed_;
    Status status_;
};

class ResultTable::Unpacker {
public:
    Unpacker(const Node* texts, std::string_view packed) : texts_(texts), packed_(packed) {}

    template <class Number>
    void number(Number& value) {
        value = static_cast<Number>(next());
    }
    void figure(double& value) {
        value = static_cast<double>(static_cast<std::int64_t>(next())) / 1000;
    }
    template <class String>
    void text(String& value) {
        value = String(Node::find(texts_, next())->content());
    }
    template <class Value>
    bool present(std::optional<Value>& optional) {
        if (next() != 0) optional = Value{};
        return optional.has_value();
    }
    void length(auto& list) {
        for (std::uint64_t count = next(); count > 0; --count) list.push_back({});
    }

private:
    std::uint64_t next() {
        std::uint64_t value = 0;
        for (unsigned shift = 0;; shift += 7) {
            const auto byte = static_cast<std::uint8_t>(packed_.front());
            packed_.remove_prefix(1);
            value |= std::uint64_t{byte & 0x7fU} << shift;
            if (byte < 0x80) return value;
        }
    }

    const Node* texts_;
    std::string_view packed_;
};

namespace {

void transfer_figures(auto& codec, auto& figures) {
    codec.length(figures);
    for (auto& figure : figures) {
        codec.text(figure.name);
        codec.figure(figure.value);
    }
}

// The packed layout, said once for both directions.
void transfer(auto& codec, auto& row) {
    codec.number(row.outcome);
    if (row.outcome != Outcome::ok) return codec.text(row.reason);
    auto& summary = row.summary;
    codec.number(summary.count);
    codec.number(row.batch);
    codec.number(row.noisy);
    for (auto* figure :
         {&row.first, &summary.min, &summary.median, &summary.mean, &summary.p95, &summary.max}) {
        codec.figure(*figure);
    }
    if (codec.present(summary.ci95)) {
        codec.figure(summary.ci95->low);
        codec.figure(summary.ci95->high);
    }
    if (codec.present(row.memory)) {
        auto& heap = row.memory->heap;
        for (auto* bytes : {&heap.peak, &heap.peak_internal, &heap.peak_external, &heap.largest,
                            &heap.kept, &row.memory->stack}) {
            codec.number(*bytes);
        }
    }
    transfer_figures(codec, row.phases);
    transfer_figures(codec, row.counters);
    codec.length(row.conditions);
    for (auto& condition : row.conditions) {
        codec.text(condition.name);
        codec.text(condition.value);
    }
}

}  // namespace

Status ResultTable::put(std::uint16_t ordinal, const Row& row) {
    Node** link = &rows_;
    while (*link != nullptr && (*link)->key != ordinal) link = &(*link)->next;
    if (*link != nullptr) Node::unlink(*link);
    Packer packer(texts_);
    transfer(packer, row);
    return Node::prepend(rows_, ordinal, EB_TRY(packer.packed()));
}

bool ResultTable::get(std::uint16_t ordinal, Row& row) const {
    const Node* node = Node::find(rows_, ordinal);
    if (node == nullptr) return false;
    row = {};
    Unpacker unpacker(texts_, node->content());
    transfer(unpacker, row);
    return true;
}

void ResultTable::clear() {
    while (rows_ != nullptr) Node::unlink(rows_);
    while (texts_ != nullptr) Node::unlink(texts_);
}

std::size_t ResultTable::size() const {
    std::size_t count = 0;
    for (const Node* node = rows_; node != nullptr; node = node->next) ++count;
    return count;
}

std::size_t ResultTable::footprint() const {
    std::size_t bytes = 0;
    for (const Node* list : {rows_, texts_}) {
        for (const Node* node = list; node != nullptr; node = node->next) {
            bytes += sizeof(Node) + node->size;
        }
    }
    return bytes;
}

}  // namespace espbench
