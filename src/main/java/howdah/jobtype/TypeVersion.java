package howdah.jobtype;

import howdah.program.ProgramJar;
import org.jspecify.annotations.Nullable;

/** A job type as a job is submitted with it. One that is built in has only its name. */
public record TypeVersion(String name, @Nullable Defined defined) {
  /** A version of an owner's type. The text is its definition, as JSON. */
  public record Defined(int version, String text, @Nullable ProgramJar jar) {}

  public boolean isProgram() {
    return defined != null && defined.jar() != null;
  }
}
