package howdah.settings;

import io.quarkus.runtime.configuration.MemorySize;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Every setting of Howdah's own. {@code docs/configuration.md} explains them to an operator. */
@ConfigMapping(prefix = "howdah")
public interface Settings {
  /** Each is {@code owner:key}. An owner may have several, which is how a key is rotated. */
  Optional<List<String>> keys();

  /** Each is {@code owner:size}, where the owner {@code *} stands for all who are not named. */
  Optional<List<String>> quotas();

  /** The owners who may define programs, and share job types with all others. */
  Optional<List<String>> operators();

  Grants grants();

  Oidc oidc();

  Hadoop hadoop();

  Hive hive();

  Limits limits();

  Yarn yarn();

  Local local();

  Tasks tasks();

  Programs programs();

  Retention retention();

  Webhooks webhooks();

  /** Each is {@code owner:folder}. Writing to a folder does not allow reading it. */
  interface Grants {
    Optional<List<String>> read();

    Optional<List<String>> write();
  }

  interface Oidc {
    @WithDefault("false")
    boolean enabled();

    Optional<String> issuer();

    Optional<String> audience();

    /** The claim of a token whose value is its owner. */
    @WithDefault("sub")
    String ownerClaim();
  }

  interface Hadoop {
    @WithDefault("${HADOOP_CONF_DIR:}")
    Optional<Path> confDir();

    /** The folder in HDFS that holds all of Howdah's files. */
    @WithDefault("/howdah")
    String root();

    /** Whether data in an encryption zone may be read, though Howdah's folder is in none. */
    @WithDefault("false")
    boolean allowEncrypted();

    Optional<String> principal();

    Optional<Path> keytab();
  }

  interface Hive {
    /** Each is {@code thrift://host:port}. By default they are those of {@code hive-site.xml}. */
    Optional<List<String>> metastore();

    /** The metastore's own Kerberos principal, in which {@code _HOST} stands for its host. */
    Optional<String> principal();
  }

  interface Limits {
    @WithDefault("100G")
    MemorySize upload();

    @WithDefault("1G")
    MemorySize multipart();

    @WithDefault("1000")
    @Min(1)
    int files();

    @WithDefault("16M")
    MemorySize line();

    @WithDefault("2000")
    @Min(1)
    @Max(30_000)
    int columns();

    @WithDefault("1M")
    MemorySize body();

    @WithDefault("50")
    @Min(1)
    @Max(100)
    int nesting();

    @WithDefault("65536")
    @Min(1)
    int expressionLength();

    @WithDefault("1000000")
    @Min(1)
    long n();

    @WithDefault("1000")
    @Min(1)
    int unfinishedJobs();

    /** The timeout of a job that asks for none, and the longest that a job may ask for. */
    @WithDefault("24h")
    Duration timeout();

    @WithDefault("1000000")
    @Min(0)
    long storedRows();

    @WithDefault("1G")
    MemorySize storedBytes();

    /** What one stage of a job may write, beyond four times its input. */
    @WithDefault("100G")
    MemorySize output();

    /** The most bytes in a row of a table. Escapes can double a row that was within the limit. */
    default int longestRow() {
      return Math.toIntExact(2 * line().asLongValue() + 3L * columns());
    }
  }

  interface Yarn {
    Optional<String> queue();

    /** Each is {@code owner:queue}, for an owner who does not use the default queue. */
    Optional<List<String>> queues();

    /** The most jobs that may be on YARN at once, across all replicas. */
    @WithDefault("8")
    @Min(1)
    int applications();
  }

  interface Local {
    /** Zero turns the local engine off. */
    @WithDefault("2")
    @Min(0)
    int workers();

    /** The largest input that {@code auto} keeps off YARN. */
    @WithDefault("2G")
    MemorySize autoInput();

    /** The largest input that may ask for the local engine. */
    @WithDefault("2G")
    MemorySize maxInput();

    /**
     * The most that a job's inputs may take in memory for it to get a quick run. Zero turns quick
     * runs off.
     */
    @WithDefault("32M")
    MemorySize quickInput();

    /** The most text that the service converts itself. More is converted on YARN. */
    @WithDefault("2G")
    MemorySize conversion();

    /** What a local job may spill to disk, and write as output, beyond four times its input. */
    @WithDefault("1G")
    MemorySize spill();

    /** How long an {@code auto} job waits behind workers that stay busy before YARN may take it. */
    @WithDefault("30s")
    Duration patience();

    @WithDefault("500")
    @Min(1)
    int jobsPerWorker();
  }

  interface Tasks {
    @WithDefault("512M")
    MemorySize heap();

    /** What a table or sort in a task may fill before it spills; a sixth of the heap if unset. */
    Optional<MemorySize> buffer();

    /** What a task on YARN may spill to its node's disk, beyond four times the job's input. */
    @WithDefault("20G")
    MemorySize spill();

    /** Chosen from the input and the cluster if unset. With it, no job on YARN is one process. */
    Optional<MemorySize> split();

    @WithDefault("4G")
    MemorySize inputPerReducer();
  }

  interface Programs {
    /** The most drivers that one replica runs at once. Each is a JVM of its own. */
    @WithDefault("4")
    @Min(1)
    int drivers();

    @WithDefault("256M")
    MemorySize heap();

    /** More jars for drivers, in the syntax of {@code java -cp}. */
    Optional<String> classPath();
  }

  interface Webhooks {
    /** Each is {@code scheme://host[:port]}. The port, or the host's first label, may be a star. */
    Optional<List<String>> destinations();
  }

  interface Retention {
    Optional<Duration> jobs();

    Optional<Duration> datasets();

    /** How long files stay after the last thing that used them is gone. */
    @WithDefault("5m")
    Duration grace();
  }
}
