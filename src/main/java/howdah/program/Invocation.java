package howdah.program;

import howdah.storage.StoredRows;
import java.util.List;

/**
 * One attempt's call of a program.
 *
 * @param tag what its applications are tagged with in YARN
 * @param storage where the attempt writes. It must be new, and recorded in PostgreSQL.
 * @param tables the job's inputs
 * @param inputs a folder for each of those tables
 */
public record Invocation(
    String owner,
    String tag,
    String storage,
    Program program,
    List<StoredRows> tables,
    List<ProgramInput> inputs) {
  /** Throws if a user's file among the inputs has changed, gone or lost its grant. */
  public void checkUsersFiles() {
    inputs.forEach(ProgramInput::checkFiles);
  }
}
