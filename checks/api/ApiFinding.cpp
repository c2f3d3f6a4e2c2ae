#include "checks/api/ApiFinding.h"
#include "checks/catalog/Advice.h"
#include "checks/cxx/pp/Contexts.h"

namespace cudamigrate::api {

bool wasRemoved(const catalog::History &Life, Release Under) {
  return !Life.usableIn(Under) && Life.existedBefore(Under);
}

std::string changedIn(const catalog::History &Life, Release Under) {
  return "CUDA " + Life.at(Under).Since.str();
}

std::string adviceFor(StringRef Name) {
  std::optional<catalog::Advice> Advice = catalog::findAdvice(Name);
  return Advice ? ("; " + Advice->Text).str() : std::string();
}

bool failsUnderFrom(const cxx::SourceUnit &Unit, const catalog::History &Life,
                    cxx::TokenIndex At) {
  const Options &Opts = Unit.options();
  if (!Opts.FromWasGiven || Life.Steps.empty() || Life.usableIn(Opts.From) ||
      Life.usableIn(Opts.To))
    return false;
  // A version test that we cannot read may let only newer toolkits in.
  return (Life.existedBefore(Opts.From) ||
          Unit.guessedDoubtAbout(At).empty()) &&
         Unit.isLiveUnder(Opts.From, At);
}

/// Adds to \p Found what is known of the conditions around it.
static void qualify(const cxx::SourceUnit &Unit, StringRef Doubt,
                    Finding &Found) {
  if (const cxx::TranslationUnit *Context =
          Unit.contexts().find(Found.Range.Begin)) {
    StringRef Macro =
        Context->reach(Unit.file(), Found.Range.Begin).UndefinedVersion;
    if (!Macro.empty())
      Found.Message += (" (the guard tests '" + Macro +
                        "', but no header that defines it is included)")
                           .str();
  }
  if (Doubt.empty())
    return;
  lowerByDoubt(Found, Doubt);
}

bool isWorthWarning(const cxx::SourceUnit &Unit, const cxx::Use &Used) {
  if (Used.Doubt.empty() || Used.IsDoubtGuessed)
    return true;
  if (Trace *Reasons = Unit.traceOf(Used.Name))
    Reasons->note(Trace::Topic::Decision,
                  "'" + Used.Symbol.Name +
                      "' would get a warning at most, and gets none as its use "
                      "is in doubt");
  return false;
}

Finding findingAt(const cxx::SourceUnit &Unit, const cxx::Use &Used,
                  Severity Level, const Twine &Fault, WithAdvice Advise) {
  Finding Found;
  Found.Level = Level;
  Found.File = &Unit.file();
  Found.Range = Unit.tokens().bytes(Used.Spelling);
  // A qualified name over several lines is reported on the name itself.
  if (Unit.file().text(Found.Range).contains('\n'))
    Found.Range = Unit.tokens()[Used.Name].Range;
  Found.Symbol = Used.Symbol.Name;
  Found.Library = Used.Symbol.Library;
  Found.Message = Fault.str();
  if (Advise == WithAdvice::Yes)
    Found.Message += adviceFor(Found.Symbol);
  Found.FailsUnderFrom = failsUnderFrom(Unit, Used.Symbol.Life, Used.Name);
  qualify(Unit, Used.Doubt, Found);
  return Found;
}

Finding findingAt(const cxx::SourceUnit &Unit, const HeaderUse &Used,
                  Severity Level, const Twine &Fault, WithAdvice Advise) {
  Finding Found;
  Found.Level = Level;
  Found.File = &Unit.file();
  Found.Range = Used.Included.Range;
  Found.Symbol = Used.Header.Name;
  Found.Library = Used.Header.Library;
  Found.Message = Fault.str();
  if (Advise == WithAdvice::Yes)
    Found.Message += adviceFor(Found.Symbol);
  Found.FailsUnderFrom =
      failsUnderFrom(Unit, Used.Header.Life, Used.Line->Tokens.Begin);
  qualify(Unit, Unit.doubtAbout(Used.Line->Tokens.Begin), Found);
  return Found;
}

} // namespace cudamigrate::api
