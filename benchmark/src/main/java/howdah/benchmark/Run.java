package howdah.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One measurement.
 *
 * @param peakMib the most resident memory that the processes doing the work held together
 */
record Run(double seconds, long peakMib) {
  private static final int SAMPLE_MILLIS = 400;

  interface Work {
    void run() throws Exception;
  }

  static Run of(Supplier<Stream<ProcessHandle>> processes, Work work) throws Exception {
    AtomicLong peak = new AtomicLong();
    Runnable sample =
        () -> peak.accumulateAndGet(processes.get().mapToLong(Run::residentMib).sum(), Math::max);
    ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();
    try {
      Future<?> sampling =
          sampler.scheduleAtFixedRate(sample, SAMPLE_MILLIS, SAMPLE_MILLIS, TimeUnit.MILLISECONDS);
      long start = System.nanoTime();
      work.run();
      double seconds = (System.nanoTime() - start) / 1e9;
      sampling.cancel(false);
      sample.run();
      return new Run(seconds, peak.get());
    } finally {
      sampler.shutdown();
    }
  }

  static Run median(int times, Callable<Run> measure) throws Exception {
    List<Run> runs = new ArrayList<>();
    while (runs.size() < times) {
      runs.add(measure.call());
    }
    runs.sort(Comparator.comparingDouble(Run::seconds));
    return runs.get(times / 2);
  }

  private static long residentMib(ProcessHandle process) {
    try {
      return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
          .filter(line -> line.startsWith("VmRSS"))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
          .sum();
    } catch (IOException ended) {
      return 0;
    }
  }
}
