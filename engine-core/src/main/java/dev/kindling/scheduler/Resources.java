package dev.kindling.scheduler;

import dev.kindling.config.Settings;
import dev.kindling.memory.MemoryPool;
import dev.kindling.spill.SpillFile;
import dev.kindling.spill.SpillFolder;

/** What one job runs with: the snapshot of the settings, memory, and a place for temporary files. */
public record Resources(Settings settings, MemoryPool memory, SpillFolder spills) {
    public SpillFile newFile(String purpose) {
        return spills.newFile(settings.get(Settings.LOCAL_DIR), purpose);
    }
}
