// Cards alone, to shuffle into a game that has been printed already.
#import "common.typ": *
#import "cards.typ": sheet
#show: paper

#data.sheets.map(sheet).join()
