package dev.kindling;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.kindling.config.Setting;
import dev.kindling.config.Settings;
import dev.kindling.optimizer.Optimizer;
import java.util.Map;
import java.util.function.Consumer;

/** A session's settings. They can change at any time; an action keeps those that it started with. */
public final class RuntimeConfig {
    private final Optimizer optimizer;
    private final Consumer<Settings> onChange;
    private volatile Settings settings;

    RuntimeConfig(Settings settings, Optimizer optimizer, Consumer<Settings> onChange) {
        this.onChange = onChange;
        this.optimizer = optimizer;
        this.settings = settings;
        optimizer.checkExclusions(settings);
    }

    Settings snapshot() {
        return settings;
    }

    /** Sets a value, given as text or as a number or boolean. An unknown key is refused, with the nearest known one. */
    public synchronized void set(String key, Object value) {
        Settings changed = settings.with(key, value.toString());
        optimizer.checkExclusions(changed);
        settings = changed;
        onChange.accept(changed);
    }

    /** The value as it was set, or its default. */
    public String get(String key) {
        return settings.text(key);
    }

    /** Goes back to the default. */
    public synchronized void unset(String key) {
        settings = settings.without(key);
        onChange.accept(settings);
    }

    /** Every setting with its value. */
    public Map<String, String> getAll() {
        Settings now = settings;
        return Maps.toMap(Lists.transform(Settings.ALL, Setting::key), now::text);
    }
}
