package howdah.jobtype;

import howdah.program.ProgramJar;
import org.jspecify.annotations.Nullable;

/** The version of a job type that a job was submitted with. A built-in type has only a name. */
public record TypeVersion(String name, @Nullable Defined defined) {
  /**
   * A version of an owner's type.
   *
   * @param text its definition, as JSON
   * @param author the owner who put it. Storage format 2 does not say.
   */
  public record Defined(
      int version, String text, @Nullable ProgramJar jar, @Nullable String author) {}

  public boolean isProgram() {
    return defined != null && defined.jar() != null;
  }
}
