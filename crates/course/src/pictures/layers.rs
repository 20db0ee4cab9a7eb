//! Places the nodes of a small directed graph in rows, top to bottom. Edges that skip rows pass between the nodes.

use itertools::Itertools;

const ROW_GAP: i32 = 24;
const COLUMN_GAP: i32 = 10;

pub struct Shape {
    pub width: i32,
    pub height: i32,
    /// Indexes of earlier shapes.
    pub parents: Vec<usize>,
}

pub struct Layout {
    /// Each shape's top left corner.
    pub corners: Vec<(i32, i32)>,
    /// Each edge as the vertical stretches that it runs along: x, from y, to y.
    pub edges: Vec<Vec<(i32, i32, i32)>>,
    pub width: i32,
    pub height: i32,
}

/// A shape, or the place where an edge crosses a row.
struct Cell {
    row: usize,
    width: i32,
    above: Vec<usize>,
    centre: i32,
}

pub fn lay_out(shapes: &[Shape]) -> Layout {
    let rows = rows_of(shapes);
    let mut cells = shapes
        .iter()
        .zip(&rows)
        .map(|(shape, &row)| Cell { row, width: shape.width, above: Vec::new(), centre: 0 })
        .collect_vec();
    let mut paths = Vec::new();
    for (child, parent) in
        shapes.iter().enumerate().flat_map(|(child, shape)| shape.parents.iter().map(move |&parent| (child, parent)))
    {
        let mut path = vec![parent];
        for row in rows[parent] + 1..rows[child] {
            cells.push(Cell { row, width: 4, above: vec![path[path.len() - 1]], centre: 0 });
            path.push(cells.len() - 1);
        }
        cells[child].above.push(path[path.len() - 1]);
        path.push(child);
        paths.push(path);
    }

    let by_row = (0..cells.len())
        .into_group_map_by(|&cell| cells[cell].row)
        .into_iter()
        .sorted()
        .map(|(_, row)| row)
        .collect_vec();
    let row_width = |cells: &[Cell], row: &[usize]| {
        row.iter().map(|&cell| cells[cell].width + COLUMN_GAP).sum::<i32>() - COLUMN_GAP
    };
    let width = by_row.iter().map(|row| row_width(&cells, row)).max().unwrap_or(0);
    let mut tops = vec![0];
    for row in &by_row {
        place(&mut cells, row, width);
        let height = row.iter().filter_map(|&cell| shapes.get(cell)).map(|shape| shape.height).max().unwrap_or(0);
        tops.push(tops[tops.len() - 1] + height + ROW_GAP);
    }

    let stretch = |cell: usize, is_first: bool, is_last: bool| {
        let (top, bottom) = (tops[cells[cell].row], tops[cells[cell].row + 1] - ROW_GAP);
        (cells[cell].centre, if is_first { top + shapes[cell].height } else { top }, if is_last { top } else { bottom })
    };
    Layout {
        corners: cells[..shapes.len()].iter().map(|cell| (cell.centre - cell.width / 2, tops[cell.row])).collect(),
        edges: paths
            .iter()
            .map(|path| {
                path.iter()
                    .enumerate()
                    .map(|(index, &cell)| stretch(cell, index == 0, index + 1 == path.len()))
                    .collect()
            })
            .collect(),
        width,
        height: tops[tops.len() - 1] - ROW_GAP,
    }
}

/// Each shape goes below its parents, and then as close above its children as it can.
fn rows_of(shapes: &[Shape]) -> Vec<usize> {
    let mut rows: Vec<usize> = Vec::new();
    for shape in shapes {
        rows.push(shape.parents.iter().map(|&parent| rows[parent] + 1).max().unwrap_or(0));
    }
    let mut lowest = vec![None; shapes.len()];
    for (index, shape) in shapes.iter().enumerate().rev() {
        rows[index] = lowest[index].unwrap_or(rows[index]);
        for &parent in &shape.parents {
            lowest[parent] = Some(lowest[parent].unwrap_or(usize::MAX).min(rows[index] - 1));
        }
    }
    rows
}

/// Puts each cell under what is above it, as far as its neighbours and the widest row allow.
fn place(cells: &mut [Cell], row: &[usize], width: i32) {
    let wish = |cell: usize| match cells[cell].above.as_slice() {
        [] if cells[cell].row == 0 => width / 2,
        [] => width,
        above => above.iter().map(|&parent| cells[parent].centre).sum::<i32>() / above.len() as i32,
    };
    let wishes = row.iter().map(|&cell| (wish(cell), cell)).sorted().collect_vec();
    let mut room_needed: i32 = row.iter().map(|&cell| cells[cell].width + COLUMN_GAP).sum();
    let mut free_from = 0;
    for siblings in wishes.chunk_by(|a, b| a.0 == b.0) {
        let span = siblings.iter().map(|&(_, cell)| cells[cell].width + COLUMN_GAP).sum::<i32>();
        let mut left = (siblings[0].0 - (span - COLUMN_GAP) / 2).min(width + COLUMN_GAP - room_needed).max(free_from);
        for &(_, cell) in siblings {
            cells[cell].centre = left + cells[cell].width / 2;
            left += cells[cell].width + COLUMN_GAP;
        }
        (free_from, room_needed) = (left, room_needed - span);
    }
}
