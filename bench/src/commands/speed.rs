//! Times a step of each workload on each engine.

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::Contest;
use crate::chart::Chart;
use crate::engines::Contender;
use crate::scenes::workloads::Selection;
use crate::table::Table;
use crate::timing::{TimeSteps, Timing};
use crate::worker::Workers;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    workloads: Selection,
    /// Run this many steps, in place of each workload's own number
    #[arg(long, value_parser = clap::value_parser!(u64).range(2..))]
    steps: Option<u64>,
    /// Also write stun2d's lead over each other engine to this file, as an SVG bar chart
    #[arg(long, value_name = "FILE.svg")]
    chart: Option<PathBuf>,
    #[command(flatten)]
    contest: Contest,
}

pub fn run(Options { workloads, steps, chart, contest }: &Options) -> Result<()> {
    let has_leads = contest.only.len() > 1 && contest.only.contains(&Contender::Stun2d);
    ensure!(chart.is_none() || has_leads, "--chart needs stun2d and another engine; add them to --only");
    let mut workers = Workers::default();
    workers.prepare(&contest.only, contest.settings.threads)?;
    let engines = contest.only.iter().map(ToString::to_string).collect::<Vec<_>>();
    let mut headings = vec!["Workload".to_owned()];
    headings.extend(engines.iter().map(|engine| format!("{engine}, ms")));
    headings.extend(["Lead", "Worst step, ms", "Load, ms", "Heap, MB"].map(String::from));
    let triple_width = 9 * engines.len() - 3;
    headings.iter_mut().rev().take(3).for_each(|heading| *heading = format!("{heading:>triple_width$}"));
    let table = Table::begin(&headings)?;

    let (mut leads, mut bars) = (Vec::new(), Vec::new());
    for workload in workloads.chosen() {
        let scene = (workload.build)().to_string();
        let job = TimeSteps { scene, steps: steps.unwrap_or(workload.steps), settings: contest.settings.clone() };
        let timings = job.best_of(contest.runs, &contest.only, &mut workers)?;
        let lead = contest.lead(timings.iter().map(Timing::mean_ms));
        table.row(&row(workload.name, &timings, lead))?;
        bars.push((workload.name, leads_over_each(contest, timings.iter().map(Timing::mean_ms))));
        leads.extend(lead.map(|lead| (lead, workload.name)));
    }

    let mut out = stdout();
    let (threads, runs, order) = (contest.settings.threads, contest.runs, engines.join(" / "));
    writeln!(out, "\nMean time of a step on {threads} thread(s), with each step's least time in {runs} run(s).")?;
    writeln!(out, "The last three columns are in the order {order}.")?;
    if let Some((least, name)) = leads.iter().min_by(|a, b| a.0.total_cmp(&b.0)) {
        let mean = (leads.iter().map(|(lead, _)| lead.ln()).sum::<f64>() / leads.len() as f64).exp();
        writeln!(out, "The lead is the faster other engine's time over stun2d's.")?;
        writeln!(out, "Its geometric mean is {mean:.2}×, and the least is {least:.2}× on {name}.")?;
    }
    if let Some(path) = chart {
        let others = contest.only.iter().filter(|&&engine| engine != Contender::Stun2d);
        let series = others.map(|engine| format!("than {}", engine.title())).collect();
        let on = if threads == 1 { "one thread".to_owned() } else { format!("{threads} threads") };
        let chart = Chart { title: format!("How many times faster stun2d steps, on {on}"), series, rows: bars };
        std::fs::write(path, chart.to_string()).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// Each other engine's time over stun2d's, given one time for each engine.
fn leads_over_each(contest: &Contest, times: impl Iterator<Item = f64>) -> Vec<f64> {
    let (ours, others): (Vec<_>, Vec<_>) =
        contest.only.iter().zip(times).partition(|&(&engine, _)| engine == Contender::Stun2d);
    others.iter().filter_map(|(_, time)| Some(time / ours.first()?.1)).collect()
}

fn row(name: &str, timings: &[Timing], lead: Option<f64>) -> Vec<String> {
    let each = |figure: fn(&Timing) -> String| timings.iter().map(figure).collect::<Vec<_>>();
    let mut cells = vec![name.to_owned()];
    cells.extend(each(|timing| format!("{:.3}", timing.mean_ms())));
    cells.push(lead.map_or(String::new(), |lead| format!("{lead:.2}×")));
    cells.push(each(|timing| format!("{:.2}", timing.worst_ms())).join(" / "));
    cells.push(each(|timing| format!("{:.0}", timing.load_ms)).join(" / "));
    cells.push(each(|timing| format!("{:.1}", timing.heap_bytes as f64 / 1e6)).join(" / "));
    cells
}
