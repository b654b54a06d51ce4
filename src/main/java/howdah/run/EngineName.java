package howdah.run;

import howdah.text.LowerCaseName;
import org.eclipse.microprofile.openapi.annotations.media.Schema;

/** Where a job runs. {@code AUTO} is only ever asked for, never chosen. */
@Schema(
    name = "Engine",
    enumeration = {"auto", "yarn", "local"})
public enum EngineName implements LowerCaseName {
  AUTO,
  YARN,
  LOCAL
}
