package howdah.jobtype;

import howdah.program.ProgramJar;
import org.jspecify.annotations.Nullable;

/** The version of a job type that a job was submitted with. A built-in type has only a name. */
public record TypeVersion(String name, @Nullable Defined defined) {
  /** A version of an owner's type. The text is its definition, as JSON. */
  public record Defined(int version, String text, @Nullable ProgramJar jar) {}

  public boolean isProgram() {
    return defined != null && defined.jar() != null;
  }
}
