#include "checks/toolchain/PassedOn.h"
#include "checks/build/model/FlowInBuild.h"

namespace cudamigrate::toolchain {

bool isWordOnlyPassedOn(build::Origin Spelled, const build::BuildModel &Model) {
  build::Carriers Known;
  return !build::followFlowThrough(Model.evaluatedFiles(), Model, Spelled,
                                   Known, {/*HasOtherLetters=*/true, ""});
}

} // namespace cudamigrate::toolchain
