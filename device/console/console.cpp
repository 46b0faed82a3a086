#include "console/console.hpp"

#include "console/commands.hpp"
#include "console/remote.hpp"
#include "console/session.hpp"
#include "core/port.hpp"

namespace espbench::console {
namespace {

class PortWriter final : public Writer {
public:
    void write(std::string_view text) override { port::console_write(text); }
};

void handle(LineEditor::Event event, Session& session, Remote& remote) {
    switch (event) {
        case LineEditor::Event::none: return;
        case LineEditor::Event::cancelled: break;
        case LineEditor::Event::too_long:
            session.out.print("error: the line is too long: the limit is ", kMaxLineLength,
                              " bytes. Nothing was run; try shorter commands.\n");
            break;
        case LineEditor::Event::not_text:
            session.out.print(
                "error: the line holds bytes that are not text. Nothing was run; "
                "check the baud rate, then try 'help'.\n");
            break;
        case LineEditor::Event::line:
            if (const auto frame = decode_frame(session.editor.line()))
                return remote.handle(*frame);
            execute(session.editor.line(), session);
    }
    session.out.print(kPrompt);
}

}  // namespace

void serve(std::span<const Suite> suites) {
    PortWriter out;
    Session session{.suites = suites, .out = out};
    Remote remote(session);
    const Target& target = port::target();
    out.print("\nespbench on ", target.name, " (", name_of(target.evidence), "). Type 'help'.\n",
              kPrompt);
    while (const auto byte = session.input.next())
        handle(session.editor.feed(*byte), session, remote);
    handle(session.editor.finish(), session, remote);
    out.print('\n');
    port::console_flush();
}

}  // namespace espbench::console
