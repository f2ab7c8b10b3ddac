package io.tablewright.core.storage;

import com.google.common.base.Throwables;
import io.tablewright.api.TablewrightException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * The login of a process of Tablewright's own, from a keytab or from the user's ticket. Hadoop's
 * threads renew both. Under spark-submit, Spark logs in.
 */
public final class Kerberos {
  public static final String PRINCIPAL = "spark.kerberos.principal";
  public static final String KEYTAB = "spark.kerberos.keytab";

  /** For a process that something else has logged in. */
  public static final Kerberos NONE = new Kerberos(new Configuration(false), Map.of(), Path.of(""));

  private static final Set<String> SCHEMES = Set.of("hdfs", "viewfs", "webhdfs", "swebhdfs");

  private final Configuration hadoop;
  private final Optional<String> principal;
  private final Optional<Path> keytab;
  private boolean isLoggedIn;

  public Kerberos(Configuration hadoop, Map<String, String> settings, Path workingFolder) {
    this.hadoop = hadoop;
    this.principal = Optional.ofNullable(settings.get(PRINCIPAL));
    this.keytab = Optional.ofNullable(settings.get(KEYTAB)).map(workingFolder::resolve);
  }

  private boolean isRequired() {
    return hadoop.get("hadoop.security.authentication", "").strip().equalsIgnoreCase("kerberos");
  }

  /**
   * Logs in, if Hadoop is set up for Kerberos. Call it again after Spark's start, which resets
   * that.
   */
  public synchronized void logIn() throws IOException {
    if (!isRequired()) {
      return;
    }
    Configuration settings = new Configuration(hadoop);
    settings.setBoolean("hadoop.kerberos.keytab.login.autorenewal.enabled", true);
    UserGroupInformation.setConfiguration(settings);
    if (!isLoggedIn && (principal.isPresent() || keytab.isPresent())) {
      fromKeytab();
    }
    isLoggedIn = true;
  }

  private void fromKeytab() {
    if (principal.isEmpty() || keytab.filter(Files::isReadable).isEmpty()) {
      throw TablewrightException.invalid(
          "Kerberos",
          "a login from a keytab needs a principal, and a keytab that this user can read",
          "Set " + PRINCIPAL + " and " + KEYTAB);
    }
    try {
      UserGroupInformation.loginUserFromKeytab(principal.get(), keytab.get().toString());
    } catch (IOException refused) {
      throw TablewrightException.failed(
              "Kerberos",
              principal.get()
                  + " cannot log in with "
                  + keytab.get()
                  + ": "
                  + TablewrightException.describe(Throwables.getRootCause(refused)),
              "Check that klist -k shows this principal in the keytab, and that the KDC of krb5.conf answers")
          .causedBy(refused);
    }
  }

  /** Refuses a file system that would turn this process away. */
  synchronized void require(String scheme) throws IOException {
    if (!SCHEMES.contains(scheme) || !isRequired()) {
      return;
    }
    if (!isLoggedIn) {
      logIn();
    }
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    if (!user.hasKerberosCredentials()
        && user.getRealUser() == null
        && user.getTokens().isEmpty()) {
      throw TablewrightException.invalid(
          "Kerberos",
          "HDFS asks for a ticket, and this user has none that is valid",
          "Run kinit, or set " + PRINCIPAL + " and " + KEYTAB);
    }
  }
}
