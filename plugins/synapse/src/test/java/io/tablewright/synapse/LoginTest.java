package io.tablewright.synapse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.microsoft.sqlserver.jdbc.SQLServerDriver;
import io.tablewright.api.option.Options;
import io.tablewright.jdbc.JdbcOptions;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;

/** What the driver makes of each way to log in. Nothing here connects. */
class LoginTest {
  private static final String URL = "jdbc:sqlserver://127.0.0.1;database=dw";
  private static final Options SETTINGS = Options.NONE.with(JdbcOptions.URL, URL);

  @Test
  void verifiesTlsUnlessTheUrlSaysOtherwise() throws Exception {
    assertThat(seenByDriver(SETTINGS))
        .containsEntry("encrypt", "True")
        .containsEntry("trustServerCertificate", "false");
    assertThat(seenByDriver(SETTINGS.with(JdbcOptions.URL, URL + "; TrustServerCertificate=true")))
        .containsEntry("trustServerCertificate", "true");
  }

  @Test
  void aPasswordThatLooksLikeASettingIsNotOne() throws Exception {
    Options settings =
        SETTINGS.with(JdbcOptions.URL, URL + ";password={a}};encrypt=false;database=x}");
    assertThat(Login.inUrl(settings, "database")).contains("dw");
    assertThat(properties(settings)).containsEntry("encrypt", "true");
  }

  @Test
  void eachDatabaseOverridesThatOfTheUrl() throws Exception {
    assertThat(seenByDriver(SETTINGS)).containsEntry("databaseName", "mart");
  }

  @Test
  void accessToken() throws Exception {
    assertThat(properties(SETTINGS.with(Login.ACCESS_TOKEN, "ey.token")))
        .containsEntry("accessToken", "ey.token")
        .doesNotContainKey("authentication");
  }

  @Test
  void servicePrincipal() throws Exception {
    Options settings =
        SETTINGS.with(Login.AUTHENTICATION, "service-principal").with(JdbcOptions.USER, "client");
    assertThatThrownBy(() -> properties(settings)).hasMessageContaining("needs password");
    assertThat(seenByDriver(settings.with(JdbcOptions.PASSWORD, "secret")))
        .containsEntry("authentication", "ActiveDirectoryServicePrincipal")
        .containsEntry("user", "client");
  }

  @Test
  void managedIdentity() throws Exception {
    Options own = SETTINGS.with(Login.AUTHENTICATION, "managed-identity");
    Properties assigned = properties(own.with(JdbcOptions.USER, "client"));

    assertThat(identity(properties(own)).id().getUserAssignedId()).isNull();
    assertThat(identity(assigned).id().getUserAssignedId()).isEqualTo("client");
    assertThat(assigned).doesNotContainKeys("user", "authentication");
    assertThat(seenByDriver(own)).containsEntry("databaseName", "mart");
  }

  @Test
  void managedIdentityIsRefusedOnADriverThatWouldIgnoreIt() throws Exception {
    Options own = SETTINGS.with(Login.AUTHENTICATION, "managed-identity");
    assertThatThrownBy(() -> Login.complete(new Properties(), own, "", driver(11, 2)))
        .hasMessageContainingAll("12.2 or later", "has 11.2");
    assertThatThrownBy(() -> Login.complete(new Properties(), own, "", driver(12, 1)))
        .hasMessageContaining("has 12.1");
    Properties properties = new Properties();
    Login.complete(properties, own, "", driver(12, 2));
    assertThat(properties).containsKey("accessTokenCallback");
  }

  private static Driver driver(int major, int minor) {
    return (Driver)
        Proxy.newProxyInstance(
            LoginTest.class.getClassLoader(),
            new Class<?>[] {Driver.class},
            (proxy, method, args) -> method.getName().equals("getMajorVersion") ? major : minor);
  }

  @Test
  void aStagingFolderBecomesTheAddressThatCopyIntoTakes() {
    assertThat(
            CopyIntoLoader.url(
                SETTINGS.with(
                    StagingOptions.STAGING, "abfss://lake@acme.dfs.core.windows.net/tmp/")))
        .isEqualTo("https://acme.dfs.core.windows.net/lake/tmp");
    assertThatThrownBy(
            () -> CopyIntoLoader.url(SETTINGS.with(StagingOptions.STAGING, "hdfs:///tmp")))
        .hasMessageContaining("only from Azure storage");
  }

  private static ManagedIdentity identity(Properties properties) {
    return (ManagedIdentity) properties.get("accessTokenCallback");
  }

  private static Properties properties(Options settings) throws SQLException {
    Properties properties = new Properties();
    settings.find(JdbcOptions.USER).ifPresent(user -> properties.put("user", user));
    Login.complete(properties, settings, "mart", new SQLServerDriver());
    return properties;
  }

  private static Map<String, String> seenByDriver(Options settings) throws SQLException {
    Map<String, String> seen = new HashMap<>();
    for (var property :
        new SQLServerDriver()
            .getPropertyInfo(settings.get(JdbcOptions.URL), properties(settings))) {
      seen.put(property.name, property.value);
    }
    return seen;
  }
}
