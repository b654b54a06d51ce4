package howdah.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.settings.Owners;
import howdah.settings.Settings;
import howdah.text.Text;
import io.quarkus.runtime.Startup;
import io.quarkus.runtime.configuration.ConfigurationException;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.client.HdfsClientConfigKeys;
import org.jspecify.annotations.Nullable;

/**
 * The folders of HDFS that each owner may read or write. All owners share one Hadoop user, so this
 * is the only wall between them. It looks at a path's text alone, so a refusal says nothing of what
 * exists.
 */
@Startup
@Singleton
public class Grants {

  private static final Pattern ADDRESS =
      Pattern.compile("(?s)(?:([A-Za-z][\\w+.-]*):)?(?://([^/]*))?(/.*)");

  /** Names by which one path leads to the files of another. */
  private static final Set<String> DETOURS = Set.of(".", "..", ".reserved", ".snapshot");

  /** These are HDFS's own limits, with room for the names that Howdah adds. */
  private static final int LONGEST_PATH = 4000;

  private static final int MOST_LEVELS = 500;
  private static final int LONGEST_NAME_BYTES = 255;

  public enum Access {
    READ,
    WRITE
  }

  private record Grant(String owner, Access access, String folder) {}

  private final List<Grant> grants = new ArrayList<>();
  private final URI cluster;
  private final String root;

  @Inject
  Grants(Settings settings, Cluster cluster) {
    this(settings, FileSystem.getDefaultUri(cluster.client()));
  }

  Grants(Settings settings, URI cluster) {
    this.cluster = cluster;
    root = settings.hadoop().root();
    add(Access.READ, settings.grants().read(), settings);
    add(Access.WRITE, settings.grants().write(), settings);
  }

  private void add(Access access, Optional<List<String>> entries, Settings settings) {
    String variable = "HOWDAH_GRANTS_" + access;
    Predicate<String> isFolder = path -> path.matches("/[^*?{]*") && !hasDetour(path);
    for (Owners.Entry entry :
        Owners.entries(
            settings, variable, entries, isFolder, "owner:folder, as team:/data/sales is")) {
      String folder = plain(entry.value());
      if (isWithin(folder, root)) {
        throw new ConfigurationException(
            variable + " names Howdah's own folder, which cannot be granted.");
      }
      grants.add(new Grant(entry.owner(), access, folder));
    }
  }

  /** The path that a user gave, without the cluster's address or spare slashes. */
  public String pathOf(String given) {
    Matcher address = ADDRESS.matcher(given);
    if (!address.matches() || !isThisCluster(address.group(1), address.group(2))) {
      throw refusal(given, "is not a path in this cluster's HDFS that starts with a slash.");
    }
    return plain(address.group(3));
  }

  private boolean isThisCluster(@Nullable String scheme, @Nullable String authority) {
    if (scheme == null) {
      return authority == null;
    }
    return scheme.equalsIgnoreCase(cluster.getScheme())
        && (StringUtils.isEmpty(authority)
            || authority.equalsIgnoreCase(cluster.getAuthority())
            || authority.equalsIgnoreCase(cluster.getHost())
            || authority.equalsIgnoreCase(
                cluster.getAuthority() + ":" + HdfsClientConfigKeys.DFS_NAMENODE_RPC_PORT_DEFAULT));
  }

  /** Like {@link #pathOf}, but throws unless the path is granted and is valid in HDFS. */
  public String allowed(String owner, Access access, String field, String given) {
    String path = pathOf(given);
    check(owner, access, path);
    checkSpelling(field, path);
    return path;
  }

  /** Throws unless the path is a granted folder or lies in one. Characters of globs are literal. */
  public void check(String owner, Access access, String path) {
    if (!allows(owner, access, path)) {
      throw refusal(
          path,
          "is not within the folders that you may "
              + Text.lower(access.name())
              + ". The administrator grants those.");
    }
  }

  public boolean allows(String owner, Access access, String path) {
    boolean granted =
        grants.stream()
            .anyMatch(
                grant ->
                    grant.access() == access
                        && (grant.owner().equals(owner) || grant.owner().equals(Owners.ANYONE))
                        && isWithin(path, grant.folder()));
    return granted && !hasDetour(path) && !isWithin(path, root);
  }

  /** Whether the path is itself the folder of a grant, to any owner. */
  public boolean isGrantedFolder(String path) {
    return grants.stream().anyMatch(grant -> grant.folder().equals(path));
  }

  /** Refuses a path that HDFS could not have, blaming the field. */
  public static void checkSpelling(String field, String path) {
    boolean longName =
        Stream.of(StringUtils.split(path, '/'))
            .anyMatch(name -> name.getBytes(UTF_8).length > LONGEST_NAME_BYTES);
    if (path.indexOf(':') >= 0
        || longName
        || path.length() > LONGEST_PATH
        || StringUtils.countMatches(path, '/') > MOST_LEVELS) {
      throw HowdahException.invalid(
          field,
          "a path in HDFS has no colon, no name of over %d bytes, at most %d characters and at most %d levels."
              .formatted(LONGEST_NAME_BYTES, LONGEST_PATH, MOST_LEVELS));
    }
  }

  /** {@code problem} continues a sentence that starts with the path. */
  public static HowdahException refusal(String path, String problem) {
    return new HowdahException(ErrorCode.PATH_NOT_ALLOWED, Messages.fileName(path) + " " + problem);
  }

  private static String plain(String path) {
    return "/" + String.join("/", StringUtils.split(path, '/'));
  }

  private static boolean hasDetour(String path) {
    return Stream.of(StringUtils.split(path, '/')).anyMatch(DETOURS::contains);
  }

  private static boolean isWithin(String path, String folder) {
    return (path + "/").startsWith(folder.equals("/") ? folder : folder + "/");
  }
}
