package howdah.program;

import howdah.storage.StoredFile;
import howdah.task.driver.Launch;

/** Howdah's copy of a program's jar, which is the one file in its storage. */
public record ProgramJar(String storage, long bytes, String sha256, String mainClass) {
  public StoredFile file() {
    return new StoredFile(storage, Launch.JAR, bytes, "a program's jar");
  }
}
