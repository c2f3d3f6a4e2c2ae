#include "checks/build/dialects/cmake/CMakeProperties.h"
#include "checks/build/dialects/cmake/CMakeCommands.h"
#include "checks/build/dialects/cmake/CMakeVariables.h"
#include "checks/build/ir/OneOf.h"
#include "checks/build/ir/Operations.h"

namespace cudamigrate::build {

static Node property(const CMakeCommand &Call, Node Targets, Node Name,
                     Node Held, bool Appends) {
  return node(Op::Property, std::move(Targets), std::move(Name),
              std::move(Held))
      .named(Appends ? "append" : "")
      .at(Call.Where);
}

/// Where get_property() finds what set_property() set.
static Node propertyVariable(Node Owner, Node Name) {
  return concat({text("@property"), std::move(Owner), std::move(Name)}, " ");
}

static Node setProperty(const CMakeCommand &Call, Node Owners, Node Name,
                        Node Held, bool Appends) {
  bool HasSeveral = Call.Name != "set_property";
  Node Variable =
      propertyVariable(HasSeveral ? variable(" owner") : Owners, Name);
  Node Stored = variable(" held");
  Node Store =
      Appends ? appendTo(Variable, Stored) : setVariable(Variable, Stored);
  return withTemporary(" held", std::move(Held),
                       HasSeveral
                           ? forEach({" owner"}, Owners, std::move(Store), ";")
                           : std::move(Store),
                       Call.keyword(0) == "GLOBAL" || Call.keyword(0) == "CACHE"
                           ? Node()
                           : property(Call, std::move(Owners), std::move(Name),
                                      Stored, Appends));
}

Node lowerSetProperties(const CMakeCommand &Call) {
  Node Result;
  size_t Start = Call.find("PROPERTIES");
  for (size_t I = Start + 1; I < Call.Args.size(); I += 2)
    Result.add(
        setProperty(Call, Call.joined(0, Start), Call[I], Call[I + 1], false));
  // A list without quotes is a slip that shifts the pairs; read it as meant.
  auto [List, End] = Call.unquotedArchitectures();
  if (End > List + 1)
    Result.add(setProperty(Call, Call.joined(0, Start), Call[List - 1],
                           Call.joined(List, End), false));
  return Result;
}

Node lowerTargetCommand(const CMakeCommand &Call, StringRef Property) {
  std::vector<Node> Items, Offered;
  std::string Scope;
  for (size_t I = 1; I < Call.Args.size(); ++I) {
    if (isOneOf(Call.keyword(I), {"PRIVATE", "PUBLIC", "INTERFACE"})) {
      Scope = Call.keyword(I);
      continue;
    }
    if (Scope.empty() && Property != "COMPILE_DEFINITIONS" &&
        isOneOf(Call.keyword(I), {"SYSTEM", "BEFORE", "AFTER"}))
      continue;
    Items.push_back(Scope == "INTERFACE" ? marked(Call[I], Optional) : Call[I]);
    if (Scope != "PRIVATE")
      Offered.push_back(Call[I]);
  }
  Node Own =
      property(Call, Call[0], text(Property), concat(std::move(Items), ";"),
               /*Appends=*/true);
  if (Offered.empty() ||
      !isOneOf(Property, {"COMPILE_DEFINITIONS", "COMPILE_OPTIONS",
                          "INCLUDE_DIRECTORIES", "LINK_LIBRARIES"}))
    return Own;
  return node(Op::Block, std::move(Own),
              property(Call, Call[0], text("INTERFACE_" + Property),
                       concat(std::move(Offered), ";"), /*Appends=*/true));
}

Node lowerPropertyCommand(const CMakeCommand &Call) {
  size_t At = Call.find("PROPERTY");
  if (Call.Name == "get_target_property")
    return setVariable(Call[0],
                       node(Op::Variable, propertyVariable(Call[1], Call[2])));
  if (Call.Name == "get_property")
    return setVariable(
        Call[0],
        node(Op::Variable, propertyVariable(Call.joined(2, At), Call[At + 1])));
  size_t End = std::min({At, Call.find("APPEND"), Call.find("APPEND_STRING")});
  return setProperty(Call, Call.joined(1, End), Call[At + 1],
                     Call.joined(At + 2), End < At);
}

Node lowerDirectoryCommand(const CMakeCommand &Call, StringRef Property) {
  Node Added = appendTo(text(directoryProperty(Property)), Call.joined(0));
  // Macros reach the targets that were declared before, too.
  if (StringRef(Call.Name).ends_with("_definitions"))
    return node(Op::Block, std::move(Added),
                node(Op::Setting, text("COMPILE_DEFINITIONS"), Call.joined(0)));
  return Added;
}

} // namespace cudamigrate::build
