package howdah.task;

import java.io.Serializable;

/** What the tasks in one process may use. */
public final class TaskLimits implements Serializable {
  private static final long serialVersionUID = 1;

  final long memory;
  final int rowBytes;
  final SizeLimit spill;
  final SizeLimit output;

  /** {@code memory} is what a table, heap or sort may fill before spilling. Threads divide it. */
  public TaskLimits(long memory, int rowBytes, SizeLimit spill, SizeLimit output) {
    this.memory = memory;
    this.rowBytes = rowBytes;
    this.spill = spill;
    this.output = output;
  }

  public SizeLimit output() {
    return output;
  }
}
