#include "analysis/export/export.hpp"

#include <fmt/core.h>

#include "analysis/export/acmi.hpp"
#include "analysis/export/line.hpp"
#include "host/record/csv.hpp"
#include "host/record/file_kind.hpp"
#include "host/record/study_file.hpp"
#include "volley/error.hpp"

namespace volley::analysis {
namespace {

std::vector<std::string> csv_cells(std::vector<std::string> names) {
  for (std::string& name : names) name = record::csv_cell(name);
  return names;
}

std::string vector_cells(Vec3 v) { return fmt::format("{:.3f},{:.3f},{:.3f}", v.x, v.y, v.z); }

void add_motion_cells(Line& line, Vec3 position, Vec3 velocity) {
  for (const float value : {position.x, position.y, position.z, velocity.x, velocity.y, velocity.z}) {
    line.add(",").fixed(value, 3);
  }
}

void write_trajectories(const record::Recording& recording, files::OutputFile& out,
                        const std::function<void()>& checkpoint) {
  const record::RecordingInfo& info = recording.info();
  const auto teams = csv_cells(info.teams);
  const auto weapons = csv_cells(info.weapons);
  const auto types = csv_cells(info.types);
  out.write("t,id,kind,name,type,team,x,y,z,vx,vy,vz,heading,health,disabled,stunned,shield\n");
  Line line;
  for (std::size_t index = 0; index < recording.frames().size(); ++index) {
    checkpoint();
    const record::Frame frame = recording.frame(index);
    const std::string time = line.clear().fixed(frame.time, 4).add(",").text();
    for (const record::UnitState& state : frame.units) {
      const record::RecordedUnit& unit = *info.unit(state.id);
      line.clear().add(time).whole(unit.id).add(",unit,").add(record::csv_cell(unit.name));
      line.add(",").add(types[unit.type]).add(",").add(teams[state.team]);
      add_motion_cells(line, state.position, state.velocity);
      line.add(",").fixed(state.heading, 1).add(",").fixed(state.health, 1);
      line.add(state.disabled ? ",1" : ",0").add(state.stunned ? ",1," : ",0,").fixed(state.shield, 3);
      out.write(line.add("\n").text());
    }
    for (const record::ProjectileState& shot : frame.projectiles) {
      line.clear().add(time).whole(shot.id).add(shot.interceptor ? ",interceptor,," : ",threat,,");
      line.add(weapons[shot.weapon]).add(",").add(teams[shot.team]);
      add_motion_cells(line, shot.position, shot.velocity);
      out.write(line.add(",,,,,\n").text());
    }
  }
}

void write_event_rows(const record::Recording& recording, files::OutputFile& out,
                      const std::function<void()>& checkpoint) {
  const auto teams = csv_cells(recording.info().teams);
  const auto weapons = csv_cells(recording.info().weapons);
  out.write("t,tick,kind,reason,id,other,unit,team,weapon,x,y,z,value\n");
  recording.each_event_block([&](std::span<const Event> events) {
    checkpoint();
    for (const Event& event : events) {
      out.write(fmt::format(
          "{:.4f},{},{},{},{},{},{},{},{},{},{}\n", event.time, event.tick, name_of(event.kind),
          record::csv_cell(event.reason), event.id, event.other, event.unit, teams[event.team],
          event.weapon == no_weapon ? "" : weapons[event.weapon], vector_cells(event.position), event.value));
    }
  });
}

}  // namespace

void write_export(const std::string& recording, const std::string& out, ExportFormat format,
                  const std::function<void()>& checkpoint) {
  files::require_distinct({recording}, {out});
  const bool study = record::kind_of(recording) == record::FileKind::study;
  if (study && format != ExportFormat::csv) {
    throw InputError(fmt::format(
        "{0}: a study has no trajectories or events. Export its rows with --format csv, or record one of its "
        "runs with `volley replay {0} --run N --out R.h5`",
        recording));
  }
  files::OutputFile file(out);
  if (study) {
    record::write_csv(record::StudyFile(recording), [&](const std::string& line) {
      checkpoint();
      file.write(line);
    });
  } else if (format == ExportFormat::acmi) {
    write_acmi(record::Recording(recording), file, checkpoint);
  } else if (format == ExportFormat::csv) {
    write_trajectories(record::Recording(recording), file, checkpoint);
  } else {
    write_event_rows(record::Recording(recording), file, checkpoint);
  }
  file.commit();
}

}  // namespace volley::analysis
