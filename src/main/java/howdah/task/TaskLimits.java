package howdah.task;

import java.io.Serializable;

/** What the tasks in one process may use. */
public final class TaskLimits implements Serializable {
  private static final long serialVersionUID = 1;

  final long memory;
  final int rowBytes;
  final SizeLimit spill;
  final SizeLimit output;
  final SizeLimit room;

  /**
   * @param memory what a table or sort may fill before spilling, which threads divide. Rows that
   *     wait between stages may take as much again.
   * @param output the limit on the output's rows, as text
   * @param room the limit on the output's files
   */
  public TaskLimits(long memory, int rowBytes, SizeLimit spill, SizeLimit output, SizeLimit room) {
    this.room = room;
    this.memory = memory;
    this.rowBytes = rowBytes;
    this.spill = spill;
    this.output = output;
  }

  public SizeLimit output() {
    return output;
  }

  public SizeLimit room() {
    return room;
  }
}
