package howdah.run;

import howdah.error.Messages;
import howdah.settings.Settings;
import howdah.storage.Quotas;
import howdah.task.SizeLimit;
import howdah.task.TaskLimits;
import io.quarkus.runtime.configuration.MemorySize;
import jakarta.inject.Singleton;

/** Says how much memory and disk an attempt may use, and how much it may write. */
@Singleton
class Allowances {
  /** Starts the message of a limit that only the local engine has, so the job may move to YARN. */
  static final String OUTGREW_WORKER = "The job outgrew the local worker";

  /** Every size limit allows this multiple of the input on top, since ordinary work needs it. */
  private static final int ORDINARY_GROWTH = 4;

  private final Settings settings;
  private final Quotas quotas;

  Allowances(Settings settings, Quotas quotas) {
    this.settings = settings;
    this.quotas = quotas;
  }

  /** The bytes that one hash table, heap or sort may fill before it spills, in a task on YARN. */
  long memory() {
    return memoryIn(settings.tasks().heap().asLongValue());
  }

  private long memoryIn(long heap) {
    return settings.tasks().buffer().map(MemorySize::asLongValue).orElse(heap / 6);
  }

  TaskLimits of(Workload workload, EngineName engine, long inputBytes) {
    SizeLimit output =
        limit(settings.limits().output(), inputBytes, "The job's output is over the limit of %s.");
    // Published files lie in the user's own folder, and do not count against their quota.
    SizeLimit room =
        workload instanceof Workload.Publishing ? output : quotas.roomOf(workload.owner());
    SizeLimit spill =
        limit(
            settings.tasks().spill(),
            inputBytes,
            "A task's files on its node's disk are over the limit of %s.");
    if (engine == EngineName.LOCAL) {
      spill =
          limit(
              settings.local().spill(),
              inputBytes,
              OUTGREW_WORKER + ", which may spill or write %s. YARN allows more.");
      output = output.or(spill);
    }
    long memory = engine == EngineName.LOCAL ? memoryIn(LocalWorker.heapOf(settings)) : memory();
    return new TaskLimits(memory, settings.limits().longestRow(), spill, output, room);
  }

  private static SizeLimit limit(MemorySize setting, long inputBytes, String refusal) {
    String inWords =
        Messages.size(setting.asLongValue()) + " beyond " + ORDINARY_GROWTH + " times its input";
    return new SizeLimit(
        setting.asLongValue() + ORDINARY_GROWTH * inputBytes, refusal.replace("%s", inWords));
  }
}
